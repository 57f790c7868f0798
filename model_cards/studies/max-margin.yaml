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

sampler: parser-full-matched
samples: 100
rerankers:
  Matched upper bound: parser-full-matched
  Disc: parser-disc
  Gen: parser-gen
  BSO-LaSO-All, trained longer: bso-long
  Word fit (ours): parser-incremental

test: &test
  BSO-LaSO-All, trained longer: {model: bso-long, options: {beam: 32}}
  Disc: {model: parser-disc, options: {beam: 32}}
  Gen-WordSync: {model: parser-gen, options: {search: word, beam: 32}}
  Word fit (ours): &fit {model: parser-incremental, options: {beam: 32}}
  Word fit and margin (ours): &both {model: parser-incremental-bso, options: {beam: 32}}
  Matched upper bound: &matched {model: parser-full-matched}

comparisons:
  Against max-margin training, at beam 32: {variants: *test}
  Against word fit, at beam 32:
    variants: {Word fit (ours): *fit, Word fit and margin (ours): *both, Matched upper bound: *matched}
  Equal budgets, at beam 32:
    split: validation
    variants:
      BSO-LaSO-All: {model: parser-bso-laso-all, options: {beam: 32}}
      BSO-LaSO-Single: {model: parser-bso-laso-single, options: {beam: 32}}
      BSO-Early-All: {model: parser-bso-early-all, options: {beam: 32}}
      BSO-Early-Single: {model: parser-bso-early-single, options: {beam: 32}}
      CRF-LaSO: {model: parser-crf-laso, options: {beam: 32}}
      CRF-Early: {model: parser-crf-early, options: {beam: 32}}
      Gen-Rescaled: {model: parser-rescaled, options: {beam: 32}}
      Gen-WordSync: {model: parser-gen, options: {search: word, beam: 32}}
  Locally normalised models:
    split: validation
    variants:
      Disc, beam 1: {model: parser-disc, options: {beam: 1}}
      Disc, beam 32: {model: parser-disc, options: {beam: 32}}
      Disc-REINFORCE, beam 1: {model: parser-reinforce, options: {beam: 1}}
      Disc-REINFORCE, beam 32: {model: parser-reinforce, options: {beam: 32}}
      Gen, beam 32: {model: parser-gen, options: {beam: 32}}
  Generative models, at beam 32:
    split: validation
    variants:
      Gen: {model: parser-gen, options: {beam: 32}}
      Gen-Rescaled: {model: parser-rescaled, options: {beam: 32}}
      Gen-WordSync: {model: parser-gen, options: {search: word, beam: 32}}
  Reranking:
    split: validation
    variants:
      Matched upper bound: *matched
      BSO-LaSO-All, trained longer: {model: bso-long, rerank: score}
      BSO-LaSO-All, trained longer, with MBR: {model: bso-long, rerank: mbr}
      Gen: {model: parser-gen, rerank: score}
      Gen with MBR: {model: parser-gen, rerank: mbr}
      Word fit (ours): {model: parser-incremental, rerank: score}
      Word fit (ours) with MBR: {model: parser-incremental, rerank: mbr}
