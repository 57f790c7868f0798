"""Lambda terms and their notations. Nothing here knows CCG or English."""
