# TagInsert's network, schedule and number of updates, held to left-to-right order.
extends: taginsert
architecture: taginsert-l2r
