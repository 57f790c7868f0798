# An encoder-decoder that is not told which word a slot belongs to.
extends: taginsert
architecture: vanilla
cross_attention: true
positions: sinusoidal
word_residual: false
