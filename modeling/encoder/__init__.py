"""From words to one vector each, through any Hugging Face backbone's subwords."""
