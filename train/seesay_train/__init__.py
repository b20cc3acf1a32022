"""Training and scoring: captioned photos -> cached features -> a run."""
