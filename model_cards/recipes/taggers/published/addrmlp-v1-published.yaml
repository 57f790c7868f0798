# Bais (2024), section 3.2.3, V1.
extends: addrmlp-published
leaf_context: concatenated
# Differs: A word sees three neighbours on each side. The authors' code sees two on the right, and never reaches depth 6.
