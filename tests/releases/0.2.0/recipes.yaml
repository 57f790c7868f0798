--- # addrmlp-published
# Bais (2024), sections 3.2.1 and 6.1. For Prange et al.'s own addresses, add --addresses features.
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
tree_search: greedy
backbone: FacebookAI/roberta-base
num_train_epochs: 6
per_device_train_batch_size: 64
learning_rate: 1.0e-4
one_cycle: true
adam_epsilon: 1.0e-6
weight_decay: 0.01
max_words: 70
eval_max_words: 70
max_grad_norm: 0
# Differs: The thesis states no weight decay, so it is AdamW's usual 0.01.
--- # addrmlp-v1-published
# Bais (2024), section 3.2.3, V1.
extends: addrmlp-published
leaf_context: concatenated
# Differs: A word sees three neighbours on each side. The authors' code sees two on the right, and never reaches depth 6.
--- # addrmlp-v1
# AddrMLP with its neighbours' finished leaves, concatenated.
extends: addrmlp
leaf_context: concatenated
--- # addrmlp-v2-published
# Bais (2024), section 3.2.3, V2.
extends: addrmlp-published
leaf_context: weighted
# Differs: A word sees three neighbours on each side. The authors' code sees two on the right, and never reaches depth 6.
--- # addrmlp-v2
# AddrMLP with its neighbours' finished leaves, pooled by learned weights.
extends: addrmlp
leaf_context: weighted
--- # addrmlp-v3-published
# Bais (2024), section 3.2.3, V3.
extends: addrmlp-published
leaf_context: informed
# Differs: A word sees three neighbours on each side. The authors' code sees two on the right, and never reaches depth 6.
--- # addrmlp-v3
# AddrMLP with its neighbours' finished leaves, pooled, with results seeing only arguments and roots, and the reverse.
extends: addrmlp
leaf_context: informed
--- # addrmlp
# Builds each word's category as a tree, node by node (Prange et al. 2021). Backbone and schedule are the classifier's.
extends: classifier
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
--- # classifier-published
# Bais (2024), sections 4.1 and 5.1.
family: taginsert
architecture: classifier
backbone: distilbert/distilbert-base-cased
num_train_epochs: 3
per_device_train_batch_size: 24
learning_rate: 2.0e-5
weight_decay: 0.01
max_words: 50
eval_max_words: 50
# Differs: The thesis states only the epochs, batch size, rate and weight decay. The linear schedule and the gradient clipping at 1.0 are the defaults of transformers' Trainer.
--- # classifier
# A fine-tuned backbone under a linear layer. The other default recipes share its backbone and schedule.
family: taginsert
architecture: classifier
backbone: sentence-transformers/all-MiniLM-L6-v2
num_train_epochs: 8
per_device_train_batch_size: 16
learning_rate: 3.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
--- # constructive-taginsert-opaque-published
# The published Constructive TagInsert is the opaque one.
extends: constructive-taginsert-published
--- # constructive-taginsert-opaque
# The thesis's Constructive TagInsert at laptop size: the decoder sees opaque tags, and a trained classifier picks slots.
extends: addrmlp
architecture: taginsert
inserted_tags: opaque
--- # constructive-taginsert-published
# Bais (2024), sections 3.2.2 and 6.1: TagInsert's network under AddrMLP's head and schedule.
extends: addrmlp-published
architecture: taginsert
inserted_tags: opaque
freeze_backbone: true
backbone_layers: 4
encoder_layers: 6
decoder_layers: 6
decoder_width: 768
decoder_heads: 8
decoder_feedforward: 3072
cross_attention: true
positions: sinusoidal
word_residual: false
trajectory: full
train_order: easiest
loss_slots: next
threshold: 1.0
# Differs: The backbone is frozen, as in the authors' code, while AddrMLP's is fine-tuned. So the two do not compete on equal terms; `--freeze_backbone false` evens that out.
# Differs: The classifier that chooses the next slot is trained. In the authors' code it gets no gradient, so its order is a random one.
--- # constructive-taginsert
# Inserts whole trees, the most probable first, and reads the inserted ones by their nodes.
extends: addrmlp
architecture: taginsert
addresses: two_ended
inserted_tags: nodes
word_dropout: 0.1
novelty_bonus: 3
--- # en-generative
# Train on open-ccgbank. Word fit is trained, for supertag surprisal, but takes no part in the scores.
extends: parser-incremental
backbone: openai-community/gpt2
backbone_layers: 6
backbone_dropout: 0
pooling: mean
generative: true
subwords: true
sampled_subwords: 4096
expectation_weight: 0
hindsight_weight: 0
word_tag_weight: 0
merge: false
lora_rank: 8
dropout: 0.1
group_by_subwords: true
num_train_epochs: 1
learning_rate: 1.0e-3
warmup_steps: 0.03
--- # en-incremental
# Train on open-ccgbank, with --init en-generative, whose adapter it shares.
extends: parser-incremental
backbone: openai-community/gpt2
backbone_layers: 6
pooling: mean
freeze_backbone: true
dropout: 0.1
group_by_subwords: true
num_train_epochs: 0.9
head_learning_rate: 1.0e-3
warmup_steps: 0.03
--- # en-parser-small
# Distil from en-parser, with --data open-ccgbank and --init en-supertags-small.
extends: small-parser
num_train_epochs: 2
learning_rate: 1.5e-3
beam: 8
prune: 6
quick_prune: 1
--- # en-parser
# Train on open-ccgbank.
extends: parser-full
backbone: FacebookAI/roberta-base
lora_rank: 8
backbone_dropout: 0
group_by_subwords: true
num_train_epochs: 2
learning_rate: 7.0e-4
head_learning_rate: 1.5e-3
warmup_steps: 0.03
quick_prune: 2
width: 128
--- # en-pos-small
# Distil from en-pos, with --data ud-ewt.
extends: small-tagger
tagset: xpos
bilstm_width: 128
num_train_epochs: 8
--- # en-pos
# Train on ud-ewt.
extends: taginsert
backbone: FacebookAI/roberta-base
tagset: xpos
lora_rank: 8
num_train_epochs: 1
learning_rate: 1.0e-3
--- # en-supertags-small
# Distil from en-parser, with --data open-ccgbank.
extends: small-tagger
bilstm_width: 192
num_train_epochs: 5
--- # en-supertags
# Train on open-ccgbank, with --init en-parser. It shares that adapter and starts from its supertags, so needs little.
extends: taginsert
backbone: FacebookAI/roberta-base
freeze_backbone: true
group_by_subwords: true
num_train_epochs: 0.25
head_learning_rate: 3.0e-4
--- # parser-bso-early-all-published
extends: parser-bso-laso-all-published
beam_update: early
--- # parser-bso-early-all
# Stops at a sentence's first update.
extends: parser-bso-laso-all
beam_update: early
--- # parser-bso-early-single-published
extends: parser-bso-laso-single-published
beam_update: early
--- # parser-bso-early-single
# One violator, at a sentence's first update.
extends: parser-bso-laso-single
beam_update: early
--- # parser-bso-laso-all-published
# The released parser's schedule: one sentence an update, at a constant rate. Give parser-disc-published as --init.
extends: parser-disc-published
objective: bso
action_scores: global
beam_update: laso
violations: all
per_device_train_batch_size: 1
lr_scheduler_type: constant
lr_scheduler_kwargs: {}
--- # parser-bso-laso-all
# The paper's best method: a margin over every violating rival, all through the sentence. Give parser-disc as --init.
extends: parser-disc
freeze_backbone: true
objective: bso
action_scores: global
beam_update: laso
violations: all
num_train_epochs: 1
per_device_train_batch_size: 8
head_learning_rate: 5.0e-4
warmup_steps: 0
weight_decay: 0
--- # parser-bso-laso-single-published
extends: parser-bso-laso-all-published
violations: highest
--- # parser-bso-laso-single
# Wiseman and Rush's method: one violator an update.
extends: parser-bso-laso-all
violations: highest
--- # parser-crf-early-published
extends: parser-crf-laso-published
beam_update: early
--- # parser-crf-early
# The approximate CRF of Zhou et al. (2015) and Andor et al. (2016).
extends: parser-crf-laso
beam_update: early
--- # parser-crf-laso-published
extends: parser-bso-laso-all-published
objective: crf
--- # parser-crf-laso
# The likelihood of the gold prefix within the beam, each time that it falls out. Give parser-disc as --init.
extends: parser-bso-laso-all
objective: crf
--- # parser-disc-lstm
# Incremental, with no pretraining: an LSTM over embeddings learned from the treebank.
extends: parser-disc
backbone: scratch
pooling: mean
lstm_layers: 2
dropout: 0.3
num_train_epochs: 12
learning_rate: 2.0e-3
--- # parser-disc-published
# The sizes and schedule of Stanojević and Steedman's released parser, with frozen GPT-2 for forward ELMo.
family: incremental-ccg-parser
incremental: true
backbone: openai-community/gpt2
freeze_backbone: true
pooling: last
lstm_layers: 2
width: 128
stack_layers: 2
dropout: 0.2
num_train_epochs: 30
per_device_train_batch_size: 10
learning_rate: 1.0e-3
max_grad_norm: 5
lr_scheduler_type: reduce_lr_on_plateau
lr_scheduler_kwargs: {mode: max, factor: 0.5, patience: 1}
# Differs: The paper states no sizes or schedule. These are from its released parser, whose clipping is its library's default, taken to be 5.
# Differs: GPT-2 stands in for the forward half of ELMo, which transformers does not have.
# Differs: One `width` serves all vectors. The released parser's tree nodes and states are 64 wide, and its nodes also read their head words.
# Differs: One `dropout` serves the word vectors, their LSTM and, in local training, the state. The released parser drops out only the word vectors.
# Differs: Every training supertag is kept, and the grammar is open, so that any pinned sentence can be parsed. `--open_grammar false` closes it.
--- # parser-disc
# Fully incremental and locally normalised: the paper's baseline.
family: incremental-ccg-parser
incremental: true
backbone: EleutherAI/pythia-70m
pooling: last
dropout: 0.2
num_train_epochs: 4
per_device_train_batch_size: 16
learning_rate: 1.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
--- # parser-full-matched
# The upper bound for the incremental models: their backbone and schedule, under a BiLSTM.
extends: parser-incremental
incremental: false
word_fit: false
word_tag_weight: 0
lstm_layers: 2
--- # parser-full-published
# The non-incremental upper bound of Stanojević and Steedman (2020): the same vectors under a BiLSTM.
extends: parser-disc-published
incremental: false
--- # parser-full
# Sees the whole sentence. This is the model for the best parse.
family: incremental-ccg-parser
backbone: sentence-transformers/all-MiniLM-L6-v2
normalise_over: all
word_loss_weight: 1.0
search: word
beam: 16
prune: 12
fragment_penalty: 5
num_train_epochs: 8
per_device_train_batch_size: 16
learning_rate: 3.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
--- # parser-gen-published
# The generative model of Stanojević and Steedman (2020). For Gen-WordSync, parse with --search word --beam 100 --word_beam 10.
extends: parser-disc-published
generative: true
--- # parser-gen
# Also generates each word, which punishes an analysis that the next word does not fit.
extends: parser-disc
generative: true
--- # parser-incremental-bso
# A margin on top of word fit, trained through the search that decodes. Give parser-incremental as --init.
extends: parser-incremental
freeze_backbone: true
objective: bso
train_as_decoded: true
training_beam: 8
num_train_epochs: 1
head_learning_rate: 1.0e-4
warmup_steps: 0
weight_decay: 0
--- # parser-incremental
# Our best word-by-word parser. Each new word scores the hypotheses that it meets, and equal ones merge.
extends: parser-disc
normalise_over: all
word_loss_weight: 1.0
word_fit: true
expectation_weight: 0.5
hindsight_weight: 0.7
word_tag_weight: 0.3
search: word
merge: true
beam: 32
prune: 12
fragment_penalty: 5
--- # parser-reinforce-published
extends: parser-bso-laso-all-published
objective: reinforce
action_scores: local
--- # parser-reinforce
# Maximises the expected labelled F1 of its samples. Give parser-disc as --init.
extends: parser-bso-laso-all
objective: reinforce
action_scores: local
head_learning_rate: 1.0e-4
--- # parser-rescaled-published
# Give parser-gen-published as --init.
extends: parser-bso-laso-single-published
generative: true
rescaled: true
action_scores: local
# Differs: Training uses the paper's beam of 32. The released parser's configuration has 16.
--- # parser-rescaled
# Learns three weights that balance a generative model's parse, tag and word scores. Give parser-gen as --init.
extends: parser-gen
freeze_backbone: true
rescaled: true
objective: bso
violations: highest
training_beam: 16
max_steps: 120
per_device_train_batch_size: 8
head_learning_rate: 2.0e-2
warmup_steps: 0
weight_decay: 0
--- # small-constructive
# The quickest supertagger that can build an unseen category, with nothing to fetch. `distill` uses it.
extends: small-tagger
family: constructive-supertagger
architecture: addrmlp
addresses: embedded
--- # small-incremental
# A word-by-word parser with nothing to fetch: LSTMs over embeddings, with word fit. `distill` uses it.
extends: parser-incremental
backbone: scratch
pooling: mean
lstm_layers: 2
num_train_epochs: 8
per_device_train_batch_size: 32
learning_rate: 2.0e-3
warmup_steps: 0.03
--- # small-parser
# The quickest parser, with nothing to fetch. `distill` uses it.
extends: parser-full
backbone: bilstm
width: 96
quick_prune: 2
per_device_train_batch_size: 32
learning_rate: 4.0e-3
head_learning_rate: 3.0e-3
warmup_steps: 0.03
--- # small-tagger
# A BiLSTM under a linear layer: the quickest tagger, with nothing to fetch. `distill` uses it.
family: taginsert
architecture: classifier
backbone: bilstm
dropout: 0.2
num_train_epochs: 8
per_device_train_batch_size: 64
learning_rate: 4.0e-3
warmup_steps: 0.03
weight_decay: 0.01
--- # taginsert-l2r-published
# Bais (2024), section 3.1.3, but with each slot's own word and as many updates as TagInsert.
extends: taginsert-published
architecture: taginsert-l2r
# Differs: Each slot gets its own word. The authors' code gives it the word before, which confounds the comparison of orders.
--- # taginsert-l2r
# TagInsert's network, schedule and number of updates, held to left-to-right order by a causal mask.
# The mask also hides the later words from its decoder, unless `encoder_layers` or `cross_attention` shows them.
extends: taginsert
architecture: taginsert-l2r
--- # taginsert-published
# Bais (2024), sections 3.1.3, 4.1 and 5.1. For the Penn Treebank, add --sections thesis --num_train_epochs 3.
family: taginsert
architecture: taginsert
backbone: distilbert/distilbert-base-cased
freeze_backbone: true
backbone_layers: 4
encoder_layers: 6
decoder_layers: 6
decoder_width: 768
decoder_heads: 8
decoder_feedforward: 3072
cross_attention: true
positions: sinusoidal
word_residual: false
trajectory: full
threshold: 1.0
num_train_epochs: 5
per_device_train_batch_size: 64
# The Noam schedule with factor 0.5 peaks at 0.5 / sqrt(768 * 400).
lr_scheduler_type: inverse_sqrt
warmup_steps: 400
learning_rate: 9.02e-4
adam_beta2: 0.98
adam_epsilon: 1.0e-9
max_words: 50
eval_max_words: 50
max_grad_norm: 0
# Differs: The thesis gives no width, feed-forward size or warm-up. These are those of its authors' code, which builds eight layers where the thesis says six.
# Differs: A batch makes one update, on the mean loss of all its trajectory's steps. The authors' code updates after each step, which gives the models that it compares unequal numbers of updates.
--- # taginsert
# A small decoder corrects each word's vector in the light of the tags inserted so far.
extends: classifier
architecture: taginsert
--- # vanilla-published
# Bais (2024), section 3.1.2.
extends: taginsert-published
architecture: vanilla
num_train_epochs: 3
--- # vanilla
# An encoder-decoder that is not told which word a slot belongs to.
extends: taginsert
architecture: vanilla
cross_attention: true
positions: sinusoidal
word_residual: false
--- # settings that a later release may drop
extends: parser-bso-laso-all
total: mean
retries: 1
violations: lowest
