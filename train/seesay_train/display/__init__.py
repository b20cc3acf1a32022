"""Trains the network that reads seven-segment displays, on drawn ones alone: `python -m seesay_train.display`."""
