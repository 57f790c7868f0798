# Bais (2024), section 3.2.3, V2.
extends: addrmlp-published
leaf_context: weighted
