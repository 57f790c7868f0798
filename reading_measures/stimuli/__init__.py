"""The tables of a reading study: their items, regions and repeated rows, and trees for their words."""
