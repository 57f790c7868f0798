# Bais (2024), section 3.2.3, V3.
extends: addrmlp-published
leaf_context: informed
