# Bais (2024), section 3.1.3, but with each slot's own word and as many updates as TagInsert.
extends: taginsert-published
architecture: taginsert-l2r
# Differs: Each slot gets its own word. The authors' code gives it the word before, which confounds the comparison of orders.
