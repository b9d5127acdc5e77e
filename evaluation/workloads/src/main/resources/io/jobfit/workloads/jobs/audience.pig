-- The city and age behind each stay of ten seconds or more: a join in the reducers.
views = LOAD '$views' AS (user:chararray, action:chararray, seconds:int, term:chararray, cents:long, page:chararray);
users = LOAD '$users' AS (name:chararray, city:chararray, age:int);
stays = FILTER views BY seconds >= 10;
joined = JOIN users BY name, stays BY user;
audience = FOREACH joined GENERATE page, city, age;
STORE audience INTO '$output';
