"""Studies: several models trained, scored and compared from one plan."""
