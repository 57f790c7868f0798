# The thesis's Constructive TagInsert at laptop size: the decoder sees opaque tags, and a trained classifier picks slots.
extends: addrmlp
architecture: taginsert
inserted_tags: opaque
