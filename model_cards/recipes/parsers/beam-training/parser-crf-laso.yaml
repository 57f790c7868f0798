# The likelihood of the gold prefix within the beam, each time that it falls out. Give parser-disc as --init.
extends: parser-bso-laso-all
objective: crf
