"""Predictors of reading effort. `measuring` beside this folder has the public functions."""
