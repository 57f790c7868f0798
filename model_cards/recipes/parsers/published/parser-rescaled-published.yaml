# Gen-Rescaled of Stanojević and Steedman (2020). Give parser-gen-published as --init.
extends: parser-bso-laso-single-published
generative: true
rescaled: true
action_scores: local
# Differs: Training uses the paper's beam of 32. The released parser's configuration has 16.
