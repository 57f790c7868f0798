# The published Constructive TagInsert is the opaque one.
extends: constructive-taginsert-published
