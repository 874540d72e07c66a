PRAGMA application_id = 1416776535;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE evidence (game INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
           checksum INTEGER NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;
INSERT INTO "evidence" VALUES(1,0,'one',2035439103);
INSERT INTO "evidence" VALUES(1,1,'two',798257368);
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
           started TEXT NOT NULL, players TEXT NOT NULL, rules TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'hearts','2026-12-31T12:47:56+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "100", "deals": "none", "minutes": "none", "exact-halves": "no", "tie": "shared", "first-lead": "lowest-club", "first-trick": "barred", "lead-hearts": "once-broken", "queen-breaks": "no", "queen-early": "yes", "bonus": "none", "penalties": "none", "moon": "choice", "moon-needs-bonus": "no", "sun": "no", "passing": "left right across hold", "leftover": "removed", "removed": "auto", "cards-each": "auto", "most-cards": "none", "revoke": "all-points"}');
INSERT INTO "games" VALUES(2,'spades','2026-12-31T12:47:56+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "500", "deals": "none", "floor": "none", "sides": "partners", "short": "loses-bid", "nil-tricks": "bags", "lead-spades": "once-broken", "revoke": "contract-fails"}');
INSERT INTO "games" VALUES(3,'euchre','2026-12-31T12:47:56+00:00','["Ann", "Ben", "Cat", "Dan"]','{"target": "10", "deals": "none", "all-pass": "dealer-must", "revoke": "two-points"}');
INSERT INTO "games" VALUES(4,'phase10','2026-12-31T12:47:56+00:00','["Ann", "Ben"]','{"progress": "when-made", "phases": "1 2 3 4 5 6 7 8 9 10", "cards": "boxed"}');
INSERT INTO "games" VALUES(5,'pad','2026-12-31T12:47:56+00:00','["Ann", "Ben"]','{"wins": "highest", "target": "none", "rounds": "none", "count": "typed"}');
CREATE TABLE pictures (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           play INTEGER NOT NULL, jpeg BLOB NOT NULL, checksum INTEGER, PRIMARY KEY (game, play));
INSERT INTO "pictures" VALUES(1,2,X'70696374757265',3184185113);
CREATE TABLE seals (game INTEGER PRIMARY KEY, steps INTEGER NOT NULL, summary TEXT, checksum INTEGER,
           records INTEGER NOT NULL DEFAULT 0);
INSERT INTO "seals" VALUES(1,10,'[["Ann", "Eve", "Fay Lee", "Dan"], {"Ann": -11, "Eve": 33, "Fay Lee": 15, "Dan": 9, "Ben": 2, "Cathy": 0}, ["Ann"], true]',2130306485,2);
INSERT INTO "seals" VALUES(2,7,'[["Ann", "Ben", "Cat", "Dan"], {"Ann": 61, "Ben": 89, "Cat": 61, "Dan": 89}, [], true]',3865958467,0);
INSERT INTO "seals" VALUES(3,3,'[["Ann", "Ben", "Cat", "Dan"], {"Ann": 4, "Ben": 0, "Cat": 4, "Dan": 0}, [], true]',1773446113,0);
INSERT INTO "seals" VALUES(4,1,'[["Ann", "Ben"], {"Ann": 0, "Ben": 25}, [], true]',4294147071,0);
INSERT INTO "seals" VALUES(5,2,'[["Ann", "Ben"], {"Ann": 12, "Ben": -3}, ["Ann"], true]',1984339207,0);
INSERT INTO "seals" VALUES(6,-1,NULL,1215708006,0);
CREATE TABLE steps (game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
           number INTEGER NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
           PRIMARY KEY (game, number)) WITHOUT ROWID;
INSERT INTO "steps" VALUES(1,0,'{"step":"deal","events":[{"DealRecord":{"id":1}},{"Mark":{"deal":1,"marks":{"dealer":"Cat"}}},{"Mark":{"deal":1,"marks":{"dealer":"Cat","passing":"right"}}},{"Splice":{"deal":1,"plays":[{"card":"2C","player":"Dan","id":2,"source":"file"},{"card":"3C","id":3,"source":"file"},{"card":"4C","id":4,"source":"file"},{"card":"5C","id":5,"source":"file"},{"card":"5S","id":6,"source":"file"},{"card":"4S","id":7,"source":"file"},{"card":"10S","id":8,"source":"file"},{"card":"6S","id":9,"source":"file"},{"card":"QS","id":10,"source":"file"},{"card":"JC","id":11,"source":"file"},{"card":"2S","id":12,"source":"file"},{"card":"8S","id":13,"source":"file"},{"card":"KD","player":"Ann","id":14,"source":"file"},{"card":"8D","player":"Cat","id":15,"source":"file"},{"card":"JD","player":"Ben","id":16,"source":"file"},{"card":"6H","player":"Dan","id":17,"source":"file"},{"card":"6D","id":18,"source":"file"},{"card":"9D","id":19,"source":"file"},{"card":"2D","id":20,"source":"file"},{"card":"KS","id":21,"source":"file"},{"card":"3D","player":"Ben","id":22,"source":"file"},{"card":"9H","player":"Cat","id":23,"source":"file","withdrawn":true},{"card":"7D","player":"Cat","id":24,"source":"file"},{"card":"9C","player":"Dan","id":25,"source":"file"},{"card":"4D","player":"Ann","id":26,"source":"file"},{"card":"3S","id":27,"source":"file"},{"card":"7S","id":28,"source":"file"},{"card":"9S","id":29,"source":"file"},{"card":"AH","id":30,"source":"file"},{"card":"8C","id":31,"source":"file"},{"card":"7C","id":32,"source":"file"},{"card":"QC","id":33,"source":"file"},{"card":"AC","id":34,"source":"file"},{"card":"AS","id":35,"source":"file"},{"card":"4H","id":36,"source":"file"},{"id":37,"source":"file"},{"card":"JS","id":38,"source":"file"},{"card":"KH","player":"Dan","id":39,"source":"file"},{"card":"3H","id":40,"source":"file"},{"card":"9H","id":41,"source":"file"},{"card":"QH","id":42,"source":"file"},{"card":"6C","id":43,"source":"file"},{"card":"10C","id":44,"source":"file"},{"card":"KC","id":45,"source":"file"},{"card":"AD","id":46,"source":"file"},{"card":"QD","id":47,"source":"file"},{"card":"5H","id":48,"source":"file"},{"card":"8H","id":49,"source":"file"},{"card":"5D","id":50,"source":"file"},{"card":"2H","id":51,"source":"file"},{"card":"10D","id":52,"source":"file"},{"card":"JH","id":53,"source":"file"},{"card":"10H","id":54,"source":"file"}]}},{"Mark":{"deal":1,"marks":{"dealer":"Cat","passing":"right","rulings":[{"kind":"revoke","plays":[48],"verdict":"waived","basis":[[47,"QD","Ben"],[48,"5H","Cat"],[52,"10D","Cat"]]}]}}},{"Keep":{"deal":1,"points":[15,2,0,9]}}]}',3129254775);
INSERT INTO "steps" VALUES(1,1,'{"step":"deal","events":[{"Mark":{"deal":1,"marks":{"dealer":"Cat","passing":"right","rulings":[{"kind":"revoke","plays":[48],"verdict":"waived","basis":[[47,"QD","Ben"],[48,"5H","Cat"],[52,"10D","Cat"]]}],"raised":[23,48]}}},{"Keep":{"deal":1,"points":[15,2,0,9]}},{"DealRecord":{"id":55}},{"Splice":{"deal":55,"plays":[{"card":"2C","player":"Ann","id":56,"source":"file"},{"card":"5C","id":57,"source":"file"}]}},{"Mark":{"deal":55,"marks":{"void":true}}}]}',2528039486);
INSERT INTO "steps" VALUES(1,2,'{"step":"seats","events":[{"Mark":{"deal":55,"marks":{"void":true,"raised":[]}}},{"Seating":{"id":58,"players":["Ann","Eve","Fay Lee","Dan"],"scores":[["Eve",20]],"heirs":[["Fay Lee","Ben"]]}}]}',402506575);
INSERT INTO "steps" VALUES(1,3,'{"step":"deal","events":[{"DealRecord":{"id":59}},{"Mark":{"deal":59,"marks":{"entered":[26,0,0,0]}}},{"Mark":{"deal":59,"marks":{"moon":"shooter","entered":[26,0,0,0]}}},{"Keep":{"deal":59,"points":[-26,0,0,0]}}]}',952998675);
INSERT INTO "steps" VALUES(1,4,'{"step":"rules","events":[{"Mark":{"deal":59,"marks":{"moon":"shooter","entered":[26,0,0,0],"raised":[]}}},{"Keep":{"deal":59,"points":[-26,0,0,0]}},{"RuleChange":{"id":60,"rules":{"target":"100","deals":"none","minutes":"none","exact-halves":"no","tie":"shared","first-lead":"lowest-club","first-trick":"barred","lead-hearts":"once-broken","queen-breaks":"no","queen-early":"yes","bonus":"none","penalties":"none","moon":"choice","moon-needs-bonus":"no","sun":"no","passing":"left right across hold","leftover":"kitty","removed":"auto","cards-each":"12","most-cards":"none","revoke":"all-points"}}}]}',2091376764);
INSERT INTO "steps" VALUES(1,5,'{"step":"deal","events":[{"DealRecord":{"id":61}},{"Splice":{"deal":61,"plays":[{"card":"2C","player":"Ann","id":62,"source":"file"},{"card":"AC","id":63,"source":"file"},{"card":"3C","id":64,"source":"file"},{"card":"4C","id":65,"source":"file"}]}},{"Mark":{"deal":61,"marks":{"kitty":["2D","3D","4D","QS"]}}},{"Mark":{"deal":61,"marks":{"claimed":true,"claimer":"Fay Lee","kitty":["2D","3D","4D","QS"]}}},{"Keep":{"deal":61,"points":[0,13,13,0]}}]}',3927384029);
INSERT INTO "steps" VALUES(1,6,'{"step":"end of game","events":[{"Mark":{"deal":61,"marks":{"claimed":true,"claimer":"Fay Lee","kitty":["2D","3D","4D","QS"],"raised":[]}}},{"Keep":{"deal":61,"points":[0,13,13,0]}},{"Ending":{"id":66}}]}',3603437616);
INSERT INTO "steps" VALUES(1,7,'{"step":"renaming of Cat","events":[{"Renaming":{"id":67,"old":"Cat","new":"Cathy"}}]}',779162258);
INSERT INTO "steps" VALUES(1,8,'{"step":"undo","events":[]}',238592044);
INSERT INTO "steps" VALUES(1,9,'{"step":"redo","events":[]}',1520221778);
INSERT INTO "steps" VALUES(2,0,'{"step":"starting totals","events":[{"Adjustment":{"id":1,"points":[["Ann",118],["Cat",118],["Ben",52],["Dan",52]],"remark":"from paper","brought_over":true}}]}',4035608941);
INSERT INTO "steps" VALUES(2,1,'{"step":"Ann''s bid","events":[{"DealRecord":{"id":2}},{"Mark":{"deal":2,"marks":{"bids":[["Ann",2]]}}}]}',210781590);
INSERT INTO "steps" VALUES(2,2,'{"step":"Ben''s bid","events":[{"Mark":{"deal":2,"marks":{"bids":[["Ann",2],["Ben",2]]}}}]}',3118670757);
INSERT INTO "steps" VALUES(2,3,'{"step":"Cat''s bid","events":[{"Mark":{"deal":2,"marks":{"bids":[["Ann",2],["Ben",2],["Cat",2]]}}}]}',1036977719);
INSERT INTO "steps" VALUES(2,4,'{"step":"Dan''s bid","events":[{"Mark":{"deal":2,"marks":{"bids":[["Ann",2],["Ben",2],["Cat",2],["Dan",2]]}}}]}',1016863380);
INSERT INTO "steps" VALUES(2,5,'{"step":"tricks taken","events":[{"Mark":{"deal":2,"marks":{"bids":[["Ann",2],["Ben",2],["Cat",2],["Dan",2]],"taken":[4,3,3,3]}}},{"Keep":{"deal":2,"points":[-57,42,-57,42]}}]}',2395100115);
INSERT INTO "steps" VALUES(2,6,'{"step":"penalty","events":[{"Adjustment":{"id":3,"points":[["Ben",-5],["Dan",-5]],"remark":"talking","brought_over":false}}]}',2565209222);
INSERT INTO "steps" VALUES(3,0,'{"step":"trumps","events":[{"DealRecord":{"id":1}},{"Mark":{"deal":1,"marks":{"trump":"H"}}}]}',1368014660);
INSERT INTO "steps" VALUES(3,1,'{"step":"maker","events":[{"Mark":{"deal":1,"marks":{"trump":"H","maker":"Ann","alone":true}}}]}',2773728744);
INSERT INTO "steps" VALUES(3,2,'{"step":"tricks taken","events":[{"Mark":{"deal":1,"marks":{"trump":"H","maker":"Ann","alone":true,"taken":[5,0,0,0]}}},{"Keep":{"deal":1,"points":[4,0,4,0]}}]}',3406562694);
INSERT INTO "steps" VALUES(4,0,'{"step":"hand","events":[{"HandRecord":{"id":1,"points":[["Ann",0],["Ben",25]],"made":[["Ann",null]]}}]}',1199419582);
INSERT INTO "steps" VALUES(5,0,'{"step":"round","events":[{"RoundRecord":{"id":1,"points":[["Ann",12],["Ben",-3]]}}]}',1696622821);
INSERT INTO "steps" VALUES(5,1,'{"step":"end of game","events":[{"Ending":{"id":2}}]}',3021453824);
CREATE TABLE suspects (game INTEGER PRIMARY KEY);
CREATE TRIGGER edited AFTER UPDATE ON steps BEGIN INSERT OR IGNORE INTO suspects VALUES (old.game); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',6);
COMMIT;
