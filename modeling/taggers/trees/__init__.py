"""Categories as trees of nodes, which a constructive supertagger builds."""
