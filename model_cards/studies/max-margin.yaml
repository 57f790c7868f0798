# Stanojević and Steedman (2020), sized for the open corpora: their Figures 1 and 2 and Table 1.
models:
  parser-disc: {settings: {bf16: true}}
  parser-gen: {settings: {bf16: true}}
  parser-incremental: {settings: {bf16: true}}
  parser-full: {settings: {bf16: true}}
  parser-full-matched: {settings: {bf16: true}}
  parser-bso-laso-all: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-bso-laso-single: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-bso-early-all: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-bso-early-single: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-crf-laso: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-crf-early: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-reinforce: {init: parser-disc, settings: {num_train_epochs: 0.5}}
  parser-rescaled: {init: parser-gen}
  # Where the authors' released parser departs from their paper.
  released-mean: {recipe: parser-bso-laso-all, init: parser-disc, settings: {num_train_epochs: 0.5, total: mean}}
  released-lowest: {recipe: parser-bso-laso-all, init: parser-disc, settings: {num_train_epochs: 0.5, violations: lowest}}

beams: [1, 2, 4, 8, 16, 32, 64]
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
  CRF-Early: {model: parser-crf-early}
  CRF-LaSO: {model: parser-crf-laso}
  Word fit (ours): {model: parser-incremental}
ceilings:
  Matched upper bound: {model: parser-full-matched}
  Bidirectional: {model: parser-full}
variants:
  Sum, all violators: {model: parser-bso-laso-all, options: {beam: 16}}
  Per-type means, all violators: {model: released-mean, options: {beam: 16}}
  Sum, highest violator: {model: parser-bso-laso-single, options: {beam: 16}}
  Sum, lowest violator: {model: released-lowest, options: {beam: 16}}
  Gen-WordSync, beam 100, word beam 10: {model: parser-gen, options: {search: word, beam: 100, word_beam: 10}}
  Ours, beam 16: {model: parser-incremental, options: {beam: 16}}
  Ours without merging: {model: parser-incremental, options: {beam: 16, merge: false}}
  Ours without word fit or merging:
    model: parser-incremental
    options: {beam: 16, merge: false}
    config: {expectation_weight: 0, hindsight_weight: 0, word_tag_weight: 0}

sampler: parser-full
samples: 100
rerankers:
  Bidirectional: parser-full
  Disc: parser-disc
  Gen: parser-gen
  BSO-LaSO-All: parser-bso-laso-all
  Word fit (ours): parser-incremental

test:
  Disc, beam 32: {model: parser-disc, options: {beam: 32}}
  BSO-LaSO-All, beam 1: {model: parser-bso-laso-all, options: {beam: 1}}
  BSO-LaSO-All, beam 5: {model: parser-bso-laso-all, options: {beam: 5}}
  BSO-LaSO-All, beam 16: {model: parser-bso-laso-all, options: {beam: 16}}
  BSO-LaSO-All, beam 32: {model: parser-bso-laso-all, options: {beam: 32}}
  BSO-LaSO-All, beam 64: {model: parser-bso-laso-all, options: {beam: 64}}
  Word fit (ours), beam 1: {model: parser-incremental, options: {beam: 1}}
  Word fit (ours), beam 5: {model: parser-incremental, options: {beam: 5}}
  Word fit (ours), beam 16: {model: parser-incremental, options: {beam: 16}}
  Word fit (ours), beam 32: {model: parser-incremental, options: {beam: 32}}
  Word fit (ours), beam 64: {model: parser-incremental, options: {beam: 64}}
  Matched upper bound: {model: parser-full-matched}
  Bidirectional: {model: parser-full}
  Bidirectional, reranked by word fit with MBR: {model: parser-incremental, rerank: mbr}
