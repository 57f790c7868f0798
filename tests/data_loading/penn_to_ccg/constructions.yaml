# One Penn tree of our own for each construction, with what it must become.
# `derivation` names the rules, and `far` lists the long-range dependencies as predicate.slot=argument.

passive:
  tree: |-
    (S (NP-SBJ-1 (DT The) (NN shell)) (VP (VBD was) (VP (VBN cracked) (NP (-NONE- *-1)) (PP (IN by) (NP-LGS (NNS
    otters))))) (. .))
  supertags: |-
    The|NP[nb]/N shell|N was|(S[dcl]\NP)/(S[pss]\NP) cracked|S[pss]\NP by|((S\NP)\(S\NP))/NP otters|N .|.
  derivation: |-
    punctR(<0(>0(The, shell), >0(was, <0(cracked, >0(by, tc(otters))))), .)
  far: cracked.1=shell

stranded passive:
  tree: |-
    (S (NP-SBJ-1 (NNP Kim)) (VP (VBD was) (VP (VBN laughed) (PP-CLR (IN at) (NP (-NONE- *-1))))))
  supertags: |-
    Kim|N was|(S[dcl]\NP)/(S[pss]\NP) laughed|(S[pss]\NP)/(PP/NP) at|PP/NP
  derivation: |-
    <0(tc(Kim), >0(was, >0(laughed, at)))
  far: laughed.1=Kim at.1=Kim

subject control:
  tree: |-
    (S (NP-SBJ-1 (NNS Otters)) (VP (VBP try) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB swim))))))
  supertags: |-
    Otters|N try|(S[dcl]\NP)/(S[to]\NP) to|(S[to]\NP)/(S[b]\NP) swim|S[b]\NP
  derivation: |-
    <0(tc(Otters), >0(try, >0(to, swim)))
  far: swim.1=Otters

object control:
  tree: |-
    (S (NP-SBJ (PRP We)) (VP (VBD told) (NP-1 (NNP Kim)) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB swim))))))
  supertags: |-
    We|NP told|((S[dcl]\NP)/(S[to]\NP))/NP Kim|N to|(S[to]\NP)/(S[b]\NP) swim|S[b]\NP
  derivation: |-
    <0(We, >0(>0(told, tc(Kim)), >0(to, swim)))
  far: swim.1=Kim

raising:
  tree: |-
    (S (NP-SBJ-1 (NNP Kim)) (VP (VBZ seems) (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB have) (VP (VBN left)))))))
  supertags: |-
    Kim|N seems|(S[dcl]\NP)/(S[to]\NP) to|(S[to]\NP)/(S[b]\NP) have|(S[b]\NP)/(S[pt]\NP) left|S[pt]\NP
  derivation: |-
    <0(tc(Kim), >0(seems, >0(to, >0(have, left))))
  far: left.1=Kim

small clause:
  tree: |-
    (S (NP-SBJ (PRP We)) (VP (VBD found) (S (NP-SBJ (DT the) (NN soup)) (ADJP-PRD (JJ cold)))))
  supertags: |-
    We|NP found|((S[dcl]\NP)/(S[adj]\NP))/NP the|NP[nb]/N soup|N cold|S[adj]\NP
  derivation: |-
    <0(We, >0(>0(found, >0(the, soup)), cold))
  far: cold.1=soup

existential:
  tree: |-
    (S (NP-SBJ (EX There)) (VP (VBZ is) (NP-PRD (DT no) (NN dog)) (PP-LOC (IN in) (NP (DT the) (NN garden)))) (. .))
  supertags: |-
    There|NP[thr] is|(S[dcl]\NP[thr])/NP no|NP[nb]/N dog|N in|((S\NP)\(S\NP))/NP the|NP[nb]/N garden|N .|.
  derivation: |-
    punctR(<0(There, <0(>0(is, >0(no, dog)), >0(in, >0(the, garden)))), .)
  far: ''

extraposition:
  tree: |-
    (S (NP-SBJ (NP (PRP It)) (SBAR (-NONE- *EXP*-1))) (VP (VBZ is) (ADJP-PRD (JJ odd)) (SBAR-1 (IN that) (S (NP-SBJ
    (NNP Kim)) (VP (VBD left))))))
  supertags: |-
    It|NP[expl] is|((S[dcl]\NP[expl])/S[em])/(S[adj]\NP) odd|S[adj]\NP that|S[em]/S[dcl] Kim|N left|S[dcl]\NP
  derivation: |-
    <0(It, >0(>0(is, odd), >0(that, <0(tc(Kim), left))))
  far: ''

subject relative:
  tree: |-
    (NP (NP (NNS dogs)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP bark)))))
  supertags: |-
    dogs|N that|(NP\NP)/(S[dcl]\NP) bark|S[dcl]\NP
  derivation: |-
    <0(tc(dogs), >0(that, bark))
  far: bark.1=dogs

long object relative:
  tree: |-
    (NP (NP (NNS figs)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNP Kim)) (VP (VBD said) (SBAR (-NONE- 0) (S (NP-SBJ
    (NNS goats)) (VP (VBP eat) (NP (-NONE- *T*-1)) (ADVP-TMP (RB daily)))))))))
  supertags: |-
    figs|N that|(NP\NP)/(S[dcl]/NP) Kim|N said|(S[dcl]\NP)/S[dcl] goats|N eat|(S[dcl]\NP)/NP daily|(S\NP)\(S\NP)
  derivation: |-
    <0(tc(figs), >0(that, >1(>T(tc(Kim)), >1(said, >1(>T(tc(goats)), <1x(eat, daily))))))
  far: eat.2=figs

long subject relative:
  tree: |-
    (NP (NP (NNS dogs)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP we)) (VP (VBP think) (SBAR (-NONE- 0) (S (NP-SBJ
    (-NONE- *T*-1)) (VP (VBP bark))))))))
  supertags: |-
    dogs|N that|(NP\NP)/(S[dcl]/NP) we|NP think|((S[dcl]\NP)/NP)/(S[dcl]\NP) bark|S[dcl]\NP
  derivation: |-
    <0(tc(dogs), >0(that, >1(>T(we), >0(think, bark))))
  far: think.2=dogs bark.1=dogs

bare relative:
  tree: |-
    (NP (NP (NNS books)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (PRP I)) (VP (VBD put) (NP (-NONE- *T*-1)) (PP-PUT (IN
    on) (NP (NNS shelves)))))))
  supertags: |-
    books|N I|NP put|((S[dcl]\NP)/PP)/NP on|PP/NP shelves|N
  derivation: |-
    <0(tc(books), tc(>1(>T(I), <1x(put, <T(>0(on, tc(shelves)))))))
  far: put.3=books

reduced relative:
  tree: |-
    (NP (NP (NNS figs)) (VP (VBN picked) (NP (-NONE- *)) (NP-TMP (NN today))))
  supertags: |-
    figs|N picked|S[pss]\NP today|(S\NP)\(S\NP)
  derivation: |-
    <0(tc(figs), tc(<0(picked, today)))
  far: picked.1=figs

long question:
  tree: |-
    (SBARQ (WHNP-1 (WP Who)) (SQ (VBD did) (NP-SBJ (NNP Smith)) (VP (VB say) (SBAR (IN that) (S (NP-SBJ (NNP Jones))
    (VP (VBD hired) (NP (-NONE- *T*-1))))))) (. ?))
  supertags: |-
    Who|S[wq]/(S[q]/NP) did|(S[q]/(S[b]\NP))/NP Smith|N say|(S[b]\NP)/S[em] that|S[em]/S[dcl] Jones|N
    hired|(S[dcl]\NP)/NP ?|.
  derivation: |-
    punctR(>0(Who, >1(>0(did, tc(Smith)), >1(say, >1(that, >1(>T(tc(Jones)), hired))))), ?)
  far: hired.2=Who say.1=Smith

subject question:
  tree: |-
    (SBARQ (WHNP-1 (WP Who)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))) (. ?))
  supertags: |-
    Who|S[wq]/(S[dcl]\NP) left|S[dcl]\NP ?|.
  derivation: |-
    punctR(>0(Who, left), ?)
  far: left.1=Who

copular question:
  tree: |-
    (SBARQ (WHNP-1 (WP What)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBZ is) (NP-PRD (DT a) (NN quark)))) (. ?))
  supertags: |-
    What|S[wq]/(S[q]/NP) is|(S[q]/NP)/NP a|NP[nb]/N quark|N ?|.
  derivation: |-
    punctR(>0(What, >0(is, >0(a, quark))), ?)
  far: is.1=What

how many:
  tree: |-
    (SBARQ (WHNP-1 (WHADJP (WRB How) (JJ many)) (NNS figs)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB eat) (NP
    (-NONE- *T*-1)))))
  supertags: |-
    How|((S[wq]/(S[q]/NP))/N)/(NP/N) many|NP/N figs|N did|(S[q]/(S[b]\NP))/NP you|NP eat|(S[b]\NP)/NP
  derivation: |-
    >0(>0(>0(How, many), figs), >1(>0(did, you), eat))
  far: eat.2=figs eat.1=you

stranded preposition:
  tree: |-
    (SBARQ (WHNP-1 (WDT Which) (NN bed)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB sleep) (PP-LOC (IN in) (NP (-NONE-
    *T*-1))))))
  supertags: |-
    Which|(S[wq]/(S[q]/NP))/N bed|N did|(S[q]/(S[b]\NP))/NP you|NP sleep|(S[b]\NP)/PP in|PP/NP
  derivation: |-
    >0(>0(Which, bed), >1(>0(did, you), >1(sleep, in)))
  far: in.1=bed sleep.1=you

whether or not:
  tree: |-
    (S (NP-SBJ (PRP I)) (VP (VBP wonder) (SBAR (IN whether) (CC or) (RB not) (S (NP-SBJ (NNP Kim)) (VP (VBD
    left))))))
  supertags: |-
    I|NP wonder|(S[dcl]\NP)/S[qem] whether|S[qem]/S[dcl] or|conj not|S[qem]/S[dcl] Kim|N left|S[dcl]\NP
  derivation: |-
    <0(I, >0(wonder, >0(coord(whether, conj(or, not)), <0(tc(Kim), left))))
  far: whether.1=left

pied-piped preposition:
  tree: |-
    (NP (NP (NNS towns)) (SBAR (WHPP-1 (IN in) (WHNP (WDT which))) (S (NP-SBJ (PRP we)) (VP (VBD lived) (PP-LOC
    (-NONE- *T*-1))))))
  supertags: |-
    towns|N in|(NP\NP)/NP which|((NP\NP)/S[dcl])\((NP\NP)/NP) we|NP lived|S[dcl]\NP
  derivation: |-
    <0(tc(towns), >0(<0(in, which), <0(we, lived)))
  far: in.2=towns

pied-piped noun phrase:
  tree: |-
    (NP (NP (NNS dogs)) (, ,) (SBAR (WHNP-1 (NP (DT some)) (WHPP (IN of) (WHNP (WDT which)))) (S (NP-SBJ (-NONE-
    *T*-1)) (VP (VBP bark)))))
  supertags: |-
    dogs|N ,|, some|NP of|(NP\NP)/NP which|((NP\NP)/(S[dcl]\NP))\(NP/NP) bark|S[dcl]\NP
  derivation: |-
    <0(punctR(tc(dogs), ,), >0(<0(>1(>T(some), of), which), bark))
  far: of.2=dogs bark.1=some

free relative:
  tree: |-
    (S (NP-SBJ (PRP I)) (VP (VBD ate) (SBAR-NOM (WHNP-1 (WP what)) (S (NP-SBJ (PRP you)) (VP (VBD cooked) (NP
    (-NONE- *T*-1)))))))
  supertags: |-
    I|NP ate|(S[dcl]\NP)/NP what|NP/(S[dcl]/NP) you|NP cooked|(S[dcl]\NP)/NP
  derivation: |-
    <0(I, >0(ate, >0(what, >1(>T(you), cooked))))
  far: cooked.2=what

tough movement:
  tree: |-
    (S (NP-SBJ (NNP Kim)) (VP (VBZ is) (ADJP-PRD (JJ easy) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP
    (TO to) (VP (VB please) (NP (-NONE- *T*-1)))))))))
  supertags: |-
    Kim|N is|(S[dcl]\NP)/(S[adj]\NP) easy|(S[adj]\NP)/((S[to]\NP)/NP) to|(S[to]\NP)/(S[b]\NP) please|(S[b]\NP)/NP
  derivation: |-
    <0(tc(Kim), >0(is, >0(easy, >1(to, please))))
  far: easy.1=Kim please.2=Kim

cleft:
  tree: |-
    (S-CLF (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NNP Kim)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP
    (VBD left))))))
  supertags: |-
    It|NP[expl] was|((S[dcl]\NP[expl])/(NP\NP))/NP Kim|N who|(NP\NP)/(S[dcl]\NP) left|S[dcl]\NP
  derivation: |-
    <0(It, >0(>0(was, tc(Kim)), >0(who, left)))
  far: who.1=Kim left.1=Kim

topicalisation:
  tree: |-
    (S (NP-TPC-1 (NNS Figs)) (, ,) (NP-SBJ (PRP I)) (VP (VBP like) (NP (-NONE- *T*-1))))
  supertags: |-
    Figs|N ,|, I|NP like|(S[dcl]\NP)/NP
  derivation: |-
    >0(punctR(tc(tc(Figs)), ,), >1(>T(I), like))
  far: like.2=Figs

quotation:
  tree: |-
    (S (`` ``) (S-TPC-1 (NP-SBJ (PRP We)) (VP (VBD won))) (, ,) ('' '') (NP-SBJ (NNP Kim)) (VP (VBD said) (S (-NONE-
    *T*-1))))
  supertags: |-
    ``|LQU We|NP won|S[dcl]\NP ,|, ''|RQU Kim|N said|(S[dcl]\S[dcl])\NP
  derivation: |-
    punctL(``, <0(punctR(punctR(<0(We, won), ,), ''), <0(tc(Kim), said)))
  far: ''

quotative inversion:
  tree: |-
    (SINV (S-TPC-1 (NP-SBJ (PRP We)) (VP (VBD won))) (, ,) (VP (VBD said) (S (-NONE- *T*-1))) (NP-SBJ (NNP Kim)))
  supertags: |-
    We|NP won|S[dcl]\NP ,|, said|(S[dcl]\S[dcl])/NP Kim|N
  derivation: |-
    <0(punctR(<0(We, won), ,), >0(said, tc(Kim)))
  far: ''

locative inversion:
  tree: |-
    (SINV (PP-LOC-PRD-TPC-1 (IN In) (NP (NNS caves))) (VP (VBP live) (PP-LOC-PRD (-NONE- *T*-1))) (NP-SBJ (NNS
    bats)))
  supertags: |-
    In|PP/NP caves|N live|(S[dcl]\PP)/NP bats|N
  derivation: |-
    <0(>0(In, tc(caves)), >0(live, tc(bats)))
  far: ''

negative inversion:
  tree: |-
    (SINV (ADVP-TMP (RB Never)) (VBD had) (NP-SBJ (NNP Kim)) (VP (VBN swum)))
  supertags: |-
    Never|S[dcl]/S[inv] had|(S[inv]/(S[pt]\NP))/NP Kim|N swum|S[pt]\NP
  derivation: |-
    >0(Never, >0(>0(had, tc(Kim)), swum))
  far: swum.1=Kim

list:
  tree: |-
    (NP (NP (NNS figs)) (, ,) (NP (NNS nuts)) (, ,) (CC and) (NP (NNS plums)))
  supertags: |-
    figs|N ,|, nuts|N ,|, and|conj plums|N
  derivation: |-
    coord(tc(figs), conj(,, coord(punctR(tc(nuts), ,), conj(and, tc(plums)))))
  far: ''

unlike coordination:
  tree: |-
    (S (NP-SBJ (NNP Kim)) (VP (VBZ is) (UCP-PRD (ADJP (JJ tall)) (CC and) (NP (DT a) (NN poet)))))
  supertags: |-
    Kim|N is|(S[dcl]\NP)/(S[adj]\NP) tall|S[adj]\NP and|conj a|NP[nb]/N poet|N
  derivation: |-
    <0(tc(Kim), >0(is, coord(tall, tc2(and, >0(a, poet)))))
  far: tall.1=Kim

verb coordination:
  tree: |-
    (S (NP-SBJ (PRP We)) (VP (VBP buy) (CC and) (VBP sell) (NP (NNS figs))))
  supertags: |-
    We|NP buy|(S[dcl]\NP)/NP and|conj sell|(S[dcl]\NP)/NP figs|N
  derivation: |-
    <0(We, >0(coord(buy, conj(and, sell)), tc(figs)))
  far: sell.1=We buy.2=figs

right node raising:
  tree: |-
    (S (S (NP-SBJ (NNP Kim)) (VP (VBZ grows) (NP (-NONE- *RNR*-1)))) (CC and) (S (NP-SBJ (NNP Lee)) (VP (VBZ sells)
    (NP (-NONE- *RNR*-1)))) (NP-1 (NNS figs)))
  supertags: |-
    Kim|N grows|(S[dcl]\NP)/NP and|conj Lee|N sells|(S[dcl]\NP)/NP figs|N
  derivation: |-
    >0(coord(>1(>T(tc(Kim)), grows), conj(and, >1(>T(tc(Lee)), sells))), tc(figs))
  far: grows.2=figs

argument clusters:
  tree: |-
    (S (NP-SBJ (PRP She)) (VP (VP (VBD gave) (NP=1 (DT the) (NN dog)) (NP=2 (DT a) (NN bone))) (CC and) (VP (NP=1
    (DT the) (NN cat)) (NP=2 (DT a) (NN fish)))) (. .))
  supertags: |-
    She|NP gave|((S[dcl]\NP)/NP)/NP the|NP[nb]/N dog|N a|NP[nb]/N bone|N and|conj the|NP[nb]/N cat|N a|NP[nb]/N
    fish|N .|.
  derivation: |-
    punctR(<0(She, <0(gave, coord(<1(<T(>0(the, dog)), <T(>0(a, bone))), conj(and, <1(<T(>0(the, cat)), <T(>0(a,
    fish))))))), .)
  far: ''

apposition:
  tree: |-
    (S (NP-SBJ (NP (NNP Kim)) (, ,) (NP (DT a) (NN poet)) (, ,)) (VP (VBD left)))
  supertags: |-
    Kim|N ,|, a|NP[nb]/N poet|N ,|, left|S[dcl]\NP
  derivation: |-
    <0(punctR(coord(tc(Kim), conj(,, >0(a, poet))), ,), left)
  far: ''

brackets:
  tree: |-
    (NP (NP (DT a) (NN fort)) (PRN (-LRB- -LRB-) (NP (NN presidio)) (-RRB- -RRB-)))
  supertags: |-
    a|NP[nb]/N fort|N -LRB-|(NP\NP)/NP presidio|N -RRB-|RRB
  derivation: |-
    punctR(<0(>0(a, fort), >0(-LRB-, tc(presidio))), -RRB-)
  far: ''

parenthetical:
  tree: |-
    (S-1 (NP-SBJ (NNS Otters)) (PRN (, ,) (S (NP-SBJ (NNP Kim)) (VP (VBZ says) (SBAR (-NONE- 0) (S (-NONE-
    *T*-1))))) (, ,)) (VP (VBP swim)))
  supertags: |-
    Otters|N ,|, Kim|N says|(S[dcl]\S[dcl])\NP ,|, swim|S[dcl]\NP
  derivation: |-
    <0(punctR(tc(Otters), ,), >0(punctR(tc(<0(tc(Kim), says)), ,), swim))
  far: ''

comparative:
  tree: |-
    (S (NP-SBJ (NNP Kim)) (VP (VBZ is) (ADJP-PRD (ADJP (JJR taller)) (PP (IN than) (NP (NNP Lee))))))
  supertags: |-
    Kim|N is|(S[dcl]\NP)/(S[adj]\NP) taller|S[adj]\NP than|((S[adj]\NP)\(S[adj]\NP))/NP Lee|N
  derivation: |-
    <0(tc(Kim), >0(is, <0(taller, >0(than, tc(Lee)))))
  far: taller.1=Kim

more than:
  tree: |-
    (NP (QP (JJR more) (IN than) (CD 40)) (NNS goats))
  supertags: |-
    more|S[adj]\NP than|((N/N)/(N/N))\(S[adj]\NP) 40|N/N goats|N
  derivation: |-
    tc(>0(>0(<0(more, than), 40), goats))
  far: ''

at least:
  tree: |-
    (S (NP-SBJ (QP (IN At) (JJS least) (CD two)) (NNS dogs)) (VP (VBP bark)))
  supertags: |-
    At|((N/N)/(N/N))/(S[asup]\NP) least|S[asup]\NP two|N/N dogs|N bark|S[dcl]\NP
  derivation: |-
    <0(tc(>0(>0(>0(At, least), two), dogs)), bark)
  far: ''

money:
  tree: |-
    (S (NP-SBJ (PRP It)) (VP (VBD cost) (NP (QP ($ $) (CD 5) (CD million)) (-NONE- *U*))))
  supertags: |-
    It|NP cost|(S[dcl]\NP)/NP $|N/N[num] 5|N/N million|N[num]
  derivation: |-
    <0(It, >0(cost, tc(>0($, >0(5, million)))))
  far: ''

date:
  tree: |-
    (PP (IN on) (NP (NNP June) (CD 5) (, ,) (CD 1990)))
  supertags: |-
    on|PP/NP June|N/N[num] 5|N[num] ,|, 1990|N
  derivation: |-
    >0(on, tc(coord(>0(June, 5), conj(,, 1990))))
  far: ''

possessive:
  tree: |-
    (NP (NP (DT the) (NN goat) (POS 's)) (JJ old) (NN bell))
  supertags: |-
    the|NP[nb]/N goat|N 's|(NP[nb]/N)\NP old|N/N bell|N
  derivation: |-
    >0(<0(>0(the, goat), 's), >0(old, bell))
  far: ''

imperative:
  tree: |-
    (S-IMP (INTJ (UH Please)) (NP-SBJ (-NONE- *PRO*)) (VP (VB sit) (PRT (RP down))) (. !))
  supertags: |-
    Please|S/S sit|S[b]\NP down|(S\NP)\(S\NP) !|.
  derivation: |-
    punctR(>1x(Please, <0(sit, down)), !)
  far: ''

heading:
  tree: |-
    (HEADING (NP (NP (NNS Notes)) (PP (IN on) (NP (NNS goats)))))
  supertags: |-
    Notes|N on|(NP\NP)/NP goats|N
  derivation: |-
    <0(tc(Notes), >0(on, tc(goats)))
  far: ''

fragment:
  tree: |-
    (FRAG (ADVP (RB Maybe)) (PP (IN after) (NP (NN lunch))) (. .))
  supertags: |-
    Maybe|PP/PP after|PP/NP lunch|N .|.
  derivation: |-
    punctR(>0(Maybe, >0(after, tc(lunch))), .)
  far: ''

newer conventions:
  tree: |-
    (NP (DT a) (NML (JJ long) (HYPH -) (NN term)) (NML (NN goat) (NN milk)) (NN plan))
  supertags: |-
    a|NP[nb]/N long-term|N/N goat|N/N milk|N/N plan|N
  derivation: |-
    >0(a, >0(long-term, >0(goat, >0(milk, plan))))
  far: ''
