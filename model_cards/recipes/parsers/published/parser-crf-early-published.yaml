# CRF-Early of Stanojević and Steedman (2020). Give parser-disc-published as --init.
extends: parser-crf-laso-published
beam_update: early
