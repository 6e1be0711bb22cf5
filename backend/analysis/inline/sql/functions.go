package sql

import "strings"

// readingWords are the keywords and built-in functions that can stand before a parenthesis in a query that only reads.
const readingWords = " all and any array as between by case cast cube distinct else except exists explain filter from group having ilike in " +
	"index intersect interval is join lateral like limit materialized not offset on or over rollup row select sets some then union using " +
	"values when where analyze char decimal numeric varchar " +
	"abs age ascii avg bool_and bool_or btrim cardinality ceil ceiling char_length chr coalesce col_description concat concat_ws convert corr " +
	"count countif cume_dist curdate currval database date dateadd datediff datepart datetime day decode dense_rank encode every exp extract " +
	"first_value floor format format_type from_unixtime gen_random_uuid generate_series getdate greatest group_concat hex hour if ifnull iif " +
	"initcap instr isnull julianday lag last_value lead least left len length listagg ln log lower lpad ltrim max md5 median min minute mod " +
	"mode month now nth_value ntile nullif nvl obj_description octet_length percent_rank position pow power printf quote_ident quote_literal " +
	"rand random rank repeat replace reverse right round row_number row_to_json rpad rtrim sha256 sign split_part sqrt starts_with stddev " +
	"strftime string_agg string_to_array strpos substr substring substring_index sum time timestamp timestampdiff timezone total translate " +
	"trim trunc truncate typeof uniq unix_timestamp unixepoch unnest upper user uuid variance version week width_bucket year " +
	"pg_backend_pid pg_blocking_pids pg_is_in_recovery pg_postmaster_start_time pg_size_pretty pg_sleep pg_typeof " +
	"pg_column_size pg_database_size pg_indexes_size pg_relation_size pg_table_size pg_total_relation_size "

// readingFamilies start the names of whole families of such functions.
var readingFamilies = []string{
	"array_", "current_", "date_", "has_", "inet_", "json_", "jsonb_", "make_", "percentile_", "pg_get_", "pg_stat_get_", "pragma_", "read_",
	"regexp_", "st_", "to_", "ts_",
}

// onlyReads reports whether a name before a parenthesis is known to change nothing.
func onlyReads(name string) bool {
	name = strings.ToLower(name)
	for _, family := range readingFamilies {
		if strings.HasPrefix(name, family) {
			return true
		}
	}
	return strings.Contains(readingWords, " "+name+" ")
}
