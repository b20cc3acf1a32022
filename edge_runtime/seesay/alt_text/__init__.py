"""A CSV file of what a whole library of photos shows, which a person may correct in a spreadsheet between runs."""
