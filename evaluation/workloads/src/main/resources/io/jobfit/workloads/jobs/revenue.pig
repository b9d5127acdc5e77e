-- Views, revenue and the longest stay for each search term. Pig adds a combiner.
views = LOAD '$views' AS (user:chararray, action:chararray, seconds:int, term:chararray, cents:long, page:chararray);
priced = FOREACH views GENERATE term, seconds, cents;
by_term = GROUP priced BY term;
revenue = FOREACH by_term GENERATE group, COUNT(priced), SUM(priced.cents), MAX(priced.seconds);
STORE revenue INTO '$output';
