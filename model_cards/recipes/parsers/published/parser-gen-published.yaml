# The generative model of Stanojević and Steedman (2020). For Gen-WordSync, parse with --search word --beam 100 --word_beam 10.
extends: parser-disc-published
generative: true
