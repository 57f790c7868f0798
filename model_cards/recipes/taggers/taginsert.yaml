# A small decoder corrects each word's vector in the light of the tags inserted so far.
extends: classifier
architecture: taginsert
