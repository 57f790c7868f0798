# BSO-Early-Single of Stanojević and Steedman (2020). Give parser-disc-published as --init.
extends: parser-bso-laso-single-published
beam_update: early
