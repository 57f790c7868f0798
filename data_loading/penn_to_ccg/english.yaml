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
  QP: {start: right, labels: [CD QP N NN NNS NNP, JJ JJR DT PDT]}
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

# Labels that are treated as another, which may have a function tag.
relabel: {'': FRAG, NML: N, NX: N, NAC: N, TOP: FRAG, ROOT: FRAG, CAPTION: FRAG, HEADING: FRAG, TITLE: FRAG, EQUA: NP,
          CIT: NP-ADV}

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

# Verbs that take a quotation, or the sentence around them, as their complement.
reporting_verbs: [add, admit, agree, announce, answer, argue, ask, assure, begin, believe, call, claim, comment,
                  complain, conclude, continue, cry, declare, demand, exclaim, explain, guess, inform, insist, know,
                  mean, murmur, mutter, note, notify, observe, promise, recall, remark, repeat, reply, report, respond,
                  say, scream, shout, sigh, snap, state, suggest, suppose, tell, think, warn, whisper, wonder, write,
                  yell]

# The next six tables serve trees that lack function tags or traces.
# Verbs whose wh-clause is a question rather than a free relative or an adverbial.
asking_verbs: [ask, care, check, consider, decide, describe, determine, discover, discuss, doubt, examine, explain,
               figure, find, forget, guess, imagine, investigate, know, learn, question, realise, realize, recall,
               remember, reveal, say, see, show, tell, test, understand, wonder]
# Verbs that can take an infinitive or a gerund with no object.
control_verbs: [admit, afford, agree, aim, appear, arrange, attempt, avoid, begin, bother, care, cease, claim, come,
                consider, continue, dare, decide, decline, demand, deny, deserve, design, enjoy, fail, find, finish,
                forget, go, happen, hate, have, hesitate, hope, imagine, include, involve, keep, know, learn, like,
                long, love, manage, mean, mind, miss, neglect, offer, opt, ought, plan, prefer, prepare, pretend,
                proceed, promise, propose, prove, quit, recall, recommend, refuse, regret, remain, remember, report,
                resolve, risk, say, schedule, seek, seem, serve, set, show, start, stop, strive, struggle, suggest,
                suppose, swear, tend, think, threaten, try, turn, vow, wish]
# Verbs that can take both an object and an infinitive.
object_control_verbs: [advise, allow, ask, assume, authorize, beg, believe, cause, challenge, choose, command, compel,
                       consider, convince, enable, encourage, expect, forbid, force, get, help, hire, inspire,
                       instruct, intend, invite, lead, need, oblige, order, permit, persuade, prompt, remind, require,
                       teach, tell, urge, use, want, warn]
# Nouns whose clause may have no gap: "the fact that we left", "a chance to swim", "the day we met".
gapless_nouns: [ability, agreement, allegation, announcement, argument, assumption, attempt, authority, belief, bid,
                capacity, case, chance, claim, concern, conclusion, courage, day, decision, desire, doubt, duty,
                effort, evidence, fact, failure, fear, feeling, finding, freedom, hope, hypothesis, idea, impression,
                inability, indication, intention, knowledge, manner, minute, moment, month, morning, need, news, night,
                notion, obligation, observation, opportunity, order, order, permission, place, plan, possibility,
                power, pressure, promise, proof, proposal, reason, refusal, report, request, right, rumor, rumour,
                sense, sign, statement, suggestion, tendency, theory, time, view, way, week, willingness, wish, year]
# Nouns that make an adverbial of time: "yesterday", "last week".
time_nouns: [afternoon, autumn, day, evening, fall, friday, monday, month, morning, night, saturday, spring, summer,
             sunday, thursday, time, today, tomorrow, tonight, tuesday, wednesday, week, weekend, winter, year,
             yesterday]
# Adjectives whose subject is the object of their infinitive: "easy to please".
tough_adjectives: [cheap, cheaper, dangerous, difficult, easier, easiest, easy, expensive, fun, hard, harder, hardest,
                   impossible, painful, pleasant, safe, simple, simpler, tough, tougher, tricky]

# A prepositional phrase is a complement of the verbs and adjectives listed under its preposition, unless it is one of
# time, manner or extent, or follows a comma. Treebanks mark these as -CLR unevenly, and some not at all.
# "any verb" stands for all but "be". The lists are common usage, with the pairs that MASC and the GMB mostly treat so.
prepositional_verbs:
  about: any verb
  across: come cut run
  after: go
  against: any verb
  around: look
  as: accept act address appear call characterize cite classify consider define describe designate emerge establish
    express function identify implicate interpret know list mark name perceive portray present reclassify recognize
    refer regard see sell serve take testify think treat use view work
  at: aim arrive estimate gaze glance glare laugh locate look peer point shoot shout sit situate smile stand stare wave
    wonder yell
  behind: stand
  beside: stand
  between: alternate choose differentiate discriminate distinguish lie switch
  by: abide stand
  for: account adjust allow apologize apply ask beg blame call care code compensate compete criticize cry design enrich
    fall fight file head hope know long look opt pay pray prepare press provide push qualify reach require run schedule
    screen search settle speak stand strive substitute test thank vote wait work
  from: any verb
  in: believe confide consist culminate deficient delight dress embed end engage enroll fall immerse implicate include
    indulge interest invest involve join keep lie live locate participate persist place put remain reside result rich
    root set share sit situate specialize stand stay succeed trust wrap
  into: any verb
  like: feel look seem sound
  of: any verb
  off: come fall get take
  on: act agree base bear blame build call capitalize center centre check click comment concentrate count depend draw
    dwell elaborate embark feed focus found hinge impose insist land lay lean lie live locate mount operate place prey put
    reflect rely report rule set settle sit speculate spend stand step touch tread work
  onto: any verb
  out: come get go make run take
  over: get preside take
  through: break come cut dig fall flow get go look move navigate pass propagate read run search sift sort travel walk
    work
  to: any verb
  toward: any verb
  towards: any verb
  under: come fall
  upon: any verb
  with: acquaint agree align ally argue associate begin break charge coincide collaborate colocalize combine comigrate
    communicate compare compete complex comply conclude conflict confront confuse connect consult contrast cooperate
    cope correlate couple credit deal disagree dispense end endow engage equip experiment face fight fill help identify
    infect integrate interact interfere join link live match meet merge mix negotiate overlap part play present proceed
    provide reconcile replace share side sleep speak stand start stay stick struggle supply sympathize talk trust visit
    work
  within: fall lie locate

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
  S[dcl]/S[dcl]: &parenthetical [S/S, S\S, (S\NP)\(S\NP), (S\NP)/(S\NP), NP\NP, NP/NP]
  S[dcl]\S[dcl]: *parenthetical
  S[q]: [S\S]
  S[inv]: [S/S, S\S, (S\NP)/(S\NP), (S\NP)\(S\NP)]
  S[ng]: &absolute [S/S, S\S, (S\NP)\(S\NP)]
  S[pss]: *absolute
  S[adj]: *absolute
