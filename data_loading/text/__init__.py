"""Users' own text: raw sentences, tables of stimuli, and the lemmas that exports add to them."""
