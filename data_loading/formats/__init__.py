"""File formats. `registry` lists them, and `detection` tells them apart."""
