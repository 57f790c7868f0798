"""Sentences, file formats, corpora and their `datasets` builders. Only `builders` needs `datasets`."""
