"""From Penn Treebank trees to CCG derivations."""
