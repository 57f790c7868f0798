# TagInsert's network, schedule and number of updates, held to left-to-right order by a causal mask.
# The mask also hides the later words from its decoder, unless `encoder_layers` or `cross_attention` shows them.
extends: taginsert
architecture: taginsert-l2r
