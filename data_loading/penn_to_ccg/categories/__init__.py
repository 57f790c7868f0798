"""Turn a tree whose nodes have roles into a derivation."""
