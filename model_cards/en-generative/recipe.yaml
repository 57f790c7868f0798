# Train on gmb-ccgbank, in a clone. Word fit is trained, for supertag surprisal, but takes no part in the scores.
extends: parser-incremental
backbone: openai-community/gpt2
extra_data: [docs/sample]
backbone_layers: 6
pooling: mean
generative: true
subwords: true
expectation_weight: 0
hindsight_weight: 0
word_tag_weight: 0
merge: false
lora_rank: 8
learning_rate: 1.0e-3
