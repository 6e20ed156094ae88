# Spider, Spiderette and Simple Simon. See docs/internals/spider-engine.md.
