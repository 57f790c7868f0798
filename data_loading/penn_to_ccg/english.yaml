# What `ccgformer derive` knows about English and the Penn Treebank's labels.
# To change a table, copy it to a file of your own and pass that as --tables. Tables that you leave out stay as here.

# A phrase's head is the child that matches the earliest entry of `labels`, looking from `start`. An entry may list
# several labels of equal rank. With no match it is the first child from `start`. N is the noun level of a noun phrase.
heads:
  S: {start: left, labels: [VP, S SINV SQ SBARQ, ADJP, UCP, SBAR, FRAG, NP, PP]}
  SINV: {start: left, labels: [VBZ VBD VBP MD VB, VP, S SINV, ADJP]}
  SQ: {start: left, labels: [VBZ VBD VBP MD VB, VP, SQ, S, SBARQ]}
  SBAR: {start: left, labels: [WHNP WHPP WHADVP WHADJP, IN DT WDT TO, S SQ SINV SBARQ, SBAR, FRAG]}
  SBARQ: {start: left, labels: [WHNP WHPP WHADVP WHADJP, SBARQ, SQ S SINV, FRAG]}
  VP: {start: left, labels: [VBD VBN MD VBZ VB VBG VBP TO BES HVS, VP, JJ NN NNS NNP IN POS, ADJP, NP]}
  RRC: {start: left, labels: [VP, ADJP, PP, NP, ADVP]}
  NP: {start: left, labels: [NP, N, PRP EX, UCP, S SBAR, QP, ADJP]}
  N: {start: right, labels: [NN NNS NNP NNPS FW ADD XX GW N NP, CD QP, JJ JJR JJS ADJP VBG VBN, PRP DT, SYM, RB]}
  QP: {start: right, labels: [CD QP N, NN NNS NNP, JJ JJR DT PDT]}
  ADJP: {start: right, labels: [JJ JJR JJS VBN VBG VBD, ADJP, NN NNS NNP FW N, QP CD, RB RBR RBS, ADVP]}
  ADVP: {start: right, labels: [RB RBR RBS FW, ADVP, JJ JJR JJS, IN RP TO, NN NNS, NP]}
  PP: {start: left, labels: [IN TO, VBG VBN VB VBD SYM RP, PP, FW CC, JJ RB NN]}
  WHNP: {start: left, labels: [WHNP, WDT WP WP$ WHADJP WHADVP WRB, WHPP]}
  WHPP: {start: left, labels: [IN TO, WHPP]}
  WHADJP: {start: left, labels: [WRB WHADVP WHADJP]}
  WHADVP: {start: left, labels: [WRB WHADVP]}
  CONJP: {start: right, labels: [CC]}
  FRAG: &fragment {start: left, labels: [S SQ SBARQ SINV, VP, NP, ADJP, FRAG, SBAR, PP, WHNP WHADVP, ADVP, INTJ]}
  UCP: *fragment
  INTJ: {start: right, labels: [UH INTJ]}

# Labels that are treated as another.
relabel: {'': FRAG, NML: N, NX: N, NAC: N, TOP: FRAG, ROOT: FRAG, CAPTION: FRAG, HEADING: FRAG, TITLE: FRAG, EQUA: NP}

# Phrases and tags that are no part of the sentence: mark-up, speakers' names and the false starts of speech.
dropped: [CODE, SU, EDITED, REF, META]

# Text that stands for a character.
spellings: {RSQUO: "'", LSQUO: "'", $$: /, \/: /, \*: "*", ’: "'", ‘: "'", “: '"', ”: '"'}

# Function tags that decide whether a phrase is a complement. The first table wins.
complement_functions: [SBJ, PRD, CLR, PUT, DTV]
adjunct_functions: [ADV, VOC, BNF, DIR, EXT, LOC, MNR, PRP, TMP, LGS]

# The feature that each word gives the clause that it introduces.
complementisers: {that: em, whether: qem, if: qem, for: for}

months: [january, february, march, april, may, june, july, august, september, october, november, december,
         jan., feb., mar., apr., aug., sep., sept., oct., nov., dec., jan, feb, apr, aug, sep, sept, oct, nov, dec]

# After an adjective or an adverb, these start an adjunct. Other prepositions start a complement.
adjunct_prepositions: [than, as, at, in, by, during, after, before, because, since, until, under, among, within,
                       between, throughout, through, without, despite, across, over, when, if, while]

# Verbs whose infinitive of purpose is a complement: "used a net to catch it".
infinitive_verbs: [use]

# A prepositional phrase is a complement of the verbs listed under its preposition, unless it is one of time, manner
# or extent. Treebanks mark these as -CLR unevenly, and some not at all. The list is common usage, with the pairs that
# MASC and the GMB mostly treat so.
prepositional_verbs:
  about: ask care complain forget hear know learn read speak talk tell testify think wonder worry write
  across: come
  after: go
  against: argue compete direct discriminate fight guard protect vote
  around: look
  as: accept act call characterize classify define describe designate emerge function identify interpret know
    recognize regard see serve testify treat use view
  at: aim arrive glance laugh locate look point sit smile stand stare
  behind: stand
  beside: stand
  between: choose differentiate discriminate distinguish
  for: account adjust allow apply ask beg blame call care code compensate enrich fall file hope look pay pray prepare
    provide qualify require schedule screen search stand substitute thank vote wait
  from: arise benefit buy come derive differ distinguish draw emerge escape exclude graduate hear isolate make obtain
    originate prevent protect range recover remove result separate stem suffer
  in: believe consist engage fall implicate invest involve lie live locate participate put reside result share sit
    situate specialize stand succeed
  into: break bring buy clone come convert delve develop differentiate divide enter evolve fall fit get go incorporate
    inject insert integrate introduce look organize put split subclone transfect transform translate turn
  like: feel look seem sound
  of: accuse approve compose comprise consist convict convince deprive die dispose dream hear inform know make remind
    rid speak think
  on: act agree base blame call center comment concentrate count depend draw elaborate focus found impose insist lie
    live place put rely report rule sit spend stand work
  over: get
  through: look work
  to: adapt add adhere admit agree amount appeal apply assign attach attribute belong bind cede change come commit
    compare confine conform connect contribute convert correspond couple dedicate devote explain expose extend fuse
    give go happen hybridize lead limit link listen localize map move object point pray put react refer relate respond
    restrict return say send speak subject submit talk tie transfer travel turn yield
  upon: act agree base call depend rely
  with: agree associate begin break charge coincide combine compare compete comply connect cooperate cope correlate
    deal disagree engage equip fill infect interact interfere live match meet mix proceed provide replace share speak
    stand start stay stick talk visit work

# The type-changing rules that a derivation may use. A tree that needs another is not converted.
# An S without a feature stands for any S.
type_changes:
  N: [NP]
  NP: [S/(S/NP)]
  PP: [S/(S/PP)]
  S[pss]\NP: [NP\NP, N\N, S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP)]
  S[adj]\NP: [NP\NP, N\N, S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP), 'S/(S/(S[adj]\NP))']
  S[ng]\NP: [NP\NP, N\N, S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP), NP]
  S[to]\NP: [NP\NP, N\N, S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP), NP, '(S[adj]\NP)\(S[adj]\NP)']
  S[dcl]/NP: [NP\NP, N\N]
  (S[to]\NP)/NP: [NP\NP, N\N, (S\NP)\(S\NP)]
  S[for]/NP: [NP\NP]
  S[dcl]: [NP\NP, N\N]
  S[for]: [NP\NP, S/S, (S\NP)\(S\NP)]
  S[dcl]/S[dcl]: &parenthetical [S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP), NP\NP]
  S[dcl]\S[dcl]: *parenthetical
  S[q]: [S\S]
  S[inv]: [S/S, (S\NP)\(S\NP)]
  S[ng]: &absolute [S/S, (S\NP)\(S\NP)]
  S[pss]: *absolute
  S[adj]: *absolute
