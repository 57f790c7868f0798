# Stanojević and Steedman (2020) at their sizes: Figures 1 and 2 and Table 1. Give CCGbank.
models:
  parser-disc: {recipe: parser-disc-published}
  parser-gen: {recipe: parser-gen-published}
  parser-full: {recipe: parser-full-published}
  parser-bso-laso-all: {recipe: parser-bso-laso-all-published, init: parser-disc}
  parser-bso-laso-single: {recipe: parser-bso-laso-single-published, init: parser-disc}
  parser-bso-early-all: {recipe: parser-bso-early-all-published, init: parser-disc}
  parser-bso-early-single: {recipe: parser-bso-early-single-published, init: parser-disc}
  parser-crf-laso: {recipe: parser-crf-laso-published, init: parser-disc}
  parser-crf-early: {recipe: parser-crf-early-published, init: parser-disc}
  parser-reinforce: {recipe: parser-reinforce-published, init: parser-disc}
  parser-rescaled: {recipe: parser-rescaled-published, init: parser-gen}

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
ceilings:
  Bidirectional: {model: parser-full}
variants:
  Gen-WordSync, beam 100, word beam 10: {model: parser-gen, options: {search: word, beam: 100, word_beam: 10}}

sampler: parser-full
samples: 100
rerankers:
  Bidirectional: parser-full
  Disc: parser-disc
  Gen: parser-gen
  BSO-LaSO-All: parser-bso-laso-all

test:
  Disc, beam 32: {model: parser-disc, options: {beam: 32}}
  BSO-LaSO-All, beam 1: {model: parser-bso-laso-all, options: {beam: 1}}
  BSO-LaSO-All, beam 5: {model: parser-bso-laso-all, options: {beam: 5}}
  BSO-LaSO-All, beam 16: {model: parser-bso-laso-all, options: {beam: 16}}
  BSO-LaSO-All, beam 32: {model: parser-bso-laso-all, options: {beam: 32}}
  BSO-LaSO-All, beam 64: {model: parser-bso-laso-all, options: {beam: 64}}
  # The paper does not say which incremental model reranks in this row, so it is the one of the rows above.
  BSO-LaSO-All, MBR reranking: {model: parser-bso-laso-all, rerank: mbr}
  Bidirectional: {model: parser-full}
