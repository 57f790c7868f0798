"""Sentences, file formats, corpora and their `datasets` builders. The formats do not need `datasets`."""
