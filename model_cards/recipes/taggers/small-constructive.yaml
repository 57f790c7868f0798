# The quickest supertagger that can build an unseen category, with nothing to fetch. `distill` uses it.
extends: small-tagger
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
