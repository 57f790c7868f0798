"""Users' own text: raw sentences, and the lemmas that exports add to them."""
