# The translation units beside the door. setup.py compiles them one by one, so that an edit rebuilds
# only its own. A door for another target includes this file, and so has one copy of shared code.

include "yukon_solver/_native/games/stock_family/stock_unit.pyx"
include "yukon_solver/_native/games/yukon_family/yukon_unit.pyx"
include "yukon_solver/_native/games/freecell/freecell_unit.pyx"
include "yukon_solver/_native/games/spider/spider_unit.pyx"
include "yukon_solver/_native/general/general_unit.pyx"
