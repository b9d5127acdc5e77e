-- Each user's clicks and distinct search terms. The nested filter rules out a combiner.
views = LOAD '$views' AS (user:chararray, action:chararray, seconds:int, term:chararray, cents:long, page:chararray);
by_user = GROUP views BY user;
interests = FOREACH by_user {
  clicks = FILTER views BY action == 'click';
  terms = DISTINCT views.term;
  GENERATE group, COUNT(clicks), COUNT(terms);
};
STORE interests INTO '$output';
