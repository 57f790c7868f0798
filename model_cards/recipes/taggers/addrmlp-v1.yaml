# AddrMLP with its neighbours' finished leaves, concatenated.
extends: addrmlp
leaf_context: concatenated
