# Inserts whole trees, the most probable first, and reads the inserted ones by their nodes.
extends: addrmlp
architecture: taginsert
addresses: two_ended
inserted_tags: nodes
word_dropout: 0.1
