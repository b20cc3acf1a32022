"""`seesay live`: a camera, a button and a voice around a model that stays loaded."""
