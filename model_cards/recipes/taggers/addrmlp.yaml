# Builds each word's category as a tree, node by node (Prange et al. 2021). Backbone and schedule are the classifier's.
extends: classifier
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
