# AddrMLP with its neighbours' finished leaves, pooled, with results seeing only arguments and roots, and the reverse.
extends: addrmlp
leaf_context: informed
