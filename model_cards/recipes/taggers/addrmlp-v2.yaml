# AddrMLP with its neighbours' finished leaves, pooled by learned weights.
extends: addrmlp
leaf_context: weighted
