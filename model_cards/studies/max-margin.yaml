# Stanojević and Steedman (2020), sized for open-ccgbank and a CPU: their Figures 1 and 2 and Table 1.
# As in the paper, LSTMs read frozen word vectors.
settings:
  freeze_backbone: true
  backbone_layers: 6
  pooling: mean
  lstm_layers: 2
  train_sentences: 12000
  eval_sentences: 250
validation_sentences: 500

models:
  parser-disc: {settings: &local {num_train_epochs: 5, per_device_train_batch_size: 32}}
  parser-gen: {settings: *local}
  parser-incremental: {settings: *local}
  parser-full-matched: {settings: {num_train_epochs: 9, per_device_train_batch_size: 32}}
  # Every method that goes on from a local model gets 300 updates of 8 sentences.
  parser-bso-laso-all: &global {init: parser-disc, settings: {max_steps: 300, head_learning_rate: 6.0e-4}}
  parser-bso-laso-single: *global
  parser-bso-early-all: *global
  parser-bso-early-single: *global
  parser-crf-laso: *global
  parser-crf-early: *global
  parser-reinforce: {init: parser-disc, settings: {max_steps: 300}}
  parser-rescaled: {init: parser-gen, settings: {max_steps: 300}}
  parser-incremental-bso: {init: parser-incremental, settings: {max_steps: 300, per_device_train_batch_size: 8}}
  rate-low: {recipe: parser-bso-laso-all, init: parser-disc, settings: {max_steps: 300, head_learning_rate: 2.0e-4}}
  rate-high: {recipe: parser-bso-laso-all, init: parser-disc, settings: {max_steps: 300, head_learning_rate: 2.0e-3}}
  bso-long:
    recipe: parser-bso-laso-all
    init: parser-disc
    settings: {max_steps: 2250, head_learning_rate: 6.0e-4, eval_strategy: steps, eval_steps: 375, save_strategy: steps, save_steps: 375}

beams: [1, 2, 4, 8, 16, 32]
curves:
  Disc: {model: parser-disc}
  Disc-REINFORCE: {model: parser-reinforce}
  Gen: {model: parser-gen}
  Gen-WordSync: {model: parser-gen, options: {search: word}}
  Gen-Rescaled: {model: parser-rescaled}
  BSO-Early-Single: {model: parser-bso-early-single}
  BSO-Early-All: {model: parser-bso-early-all}
  BSO-LaSO-Single: {model: parser-bso-laso-single}
  BSO-LaSO-All: {model: parser-bso-laso-all}
  BSO-LaSO-All, trained longer: {model: bso-long}
  CRF-Early: {model: parser-crf-early}
  CRF-LaSO: {model: parser-crf-laso}
  Word fit (ours): {model: parser-incremental}
  Word fit and margin (ours): {model: parser-incremental-bso}
ceilings:
  Matched upper bound: {model: parser-full-matched}
variants:
  BSO-LaSO-All at rate 2e-4: {model: rate-low, options: {beam: 32}}
  BSO-LaSO-All at rate 6e-4: {model: parser-bso-laso-all, options: {beam: 32}}
  BSO-LaSO-All at rate 2e-3: {model: rate-high, options: {beam: 32}}
