# Written by tools/cut_offs.py. Any change needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t

from yukon_solver._native.players.tally cimport CutOffs


cdef inline CutOffs known_cut_offs(uint64_t fingerprint) noexcept nogil:
    if fingerprint == 0x3C50CAAEF8E97759ULL:  # yukon
        return CutOffs(206801, 656102)
    if fingerprint == 0x0C019219C36ED334ULL:  # russian
        return CutOffs(54279, 583224)
    if fingerprint == 0x490683AA31EE007DULL:  # alaska
        return CutOffs(788998, 985866)
    if fingerprint == 0xDFF3E6780F6EE356ULL:  # whitehorse
        return CutOffs(451955, 581769)
    if fingerprint == 0x13501C47438E1BF5ULL:  # klondike
        return CutOffs(463873, 912944)
    if fingerprint == 0xDD2509788766F68CULL:  # freecell
        return CutOffs(212209, 502325)
    if fingerprint == 0x6CF5302A3AD90788ULL:  # australian
        return CutOffs(60549, 151502)
    if fingerprint == 0xCEE785077F23D13EULL:  # scorpion
        return CutOffs(342647, 904426)
    if fingerprint == 0x1ED945428508746FULL:  # wasp
        return CutOffs(641937, 949399)
    if fingerprint == 0x0E9AEC0F834EFA43ULL:  # double-yukon
        return CutOffs(169696, 376061)
    if fingerprint == 0x358BA04859C394CEULL:  # whitehead
        return CutOffs(897594, 994403)
    if fingerprint == 0xA65A8BAF3B0532DDULL:  # westcliff
        return CutOffs(21666, 23011)
    if fingerprint == 0x97BEB0F2B59F4ACFULL:  # easthaven
        return CutOffs(593701, 964976)
    if fingerprint == 0x91AADCA54A89EA40ULL:  # eight-off
        return CutOffs(194187, 602789)
    if fingerprint == 0x9DA65B3CD36B85BCULL:  # seahaven
        return CutOffs(750309, 982346)
    if fingerprint == 0xA0590C366C8F66B6ULL:  # forty-thieves
        return CutOffs(991380, 991722)
    if fingerprint == 0x4C495147E9C837DFULL:  # spider
        return CutOffs(993864, 994222)
    if fingerprint == 0xDD34C554C2174448ULL:  # spiderette
        return CutOffs(995966, 996393)
    if fingerprint == 0x182820C12058C3E3ULL:  # simple-simon
        return CutOffs(997116, 997829)
    if fingerprint == 0x567556F99EFA558AULL:  # klondike:draw=1
        return CutOffs(11057, 379402)
    if fingerprint == 0x479EE215A92133DEULL:  # klondike:draw=1,redeals=0
        return CutOffs(993292, 993945)
    if fingerprint == 0x6937E6AB7622B59EULL:  # klondike:draw=1,redeals=1
        return CutOffs(628920, 993612)
    if fingerprint == 0x23A9BC49883BD962ULL:  # klondike:draw=1,redeals=2
        return CutOffs(266346, 912386)
    if fingerprint == 0x5A5DFF01574F3E74ULL:  # klondike:redeals=0
        return CutOffs(994881, 995703)
    if fingerprint == 0xAD0CDD96D4FEF584ULL:  # klondike:redeals=1
        return CutOffs(995068, 995873)
    if fingerprint == 0x61F39DCC5021E865ULL:  # klondike:redeals=2
        return CutOffs(994885, 995762)
    if fingerprint == 0x6B71D65DE25EB3D1ULL:  # freecell:build=suit
        return CutOffs(873960, 997527)
    if fingerprint == 0x1B4AED550C30A003ULL:  # spider:suits=1
        return CutOffs(175262, 461480)
    if fingerprint == 0x2361DDB6CEC29BB1ULL:  # spider:suits=2
        return CutOffs(993398, 993800)
    return CutOffs(0, 0)
