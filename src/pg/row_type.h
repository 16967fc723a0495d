/* The type of a record, for a call site that remembers what it learnt from its columns. */
#ifndef PG_ROW_TYPE_H
#define PG_ROW_TYPE_H

#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/typcache.h"

/* PL/pgSQL keeps a call site for a whole transaction, in which ALTER TABLE can change a type. */
typedef struct RowType
{
	Oid id;
	int32 typmod;
	const TypeCacheEntry *definition; /* of a named type, or NULL */
	uint64 version;
} RowType;

static inline RowType
row_type_now(Oid id, int32 typmod)
{
	if (id == RECORDOID)
		return (RowType){id, typmod, NULL, 0};

	const TypeCacheEntry *definition = lookup_type_cache(id, TYPECACHE_TUPDESC);

	return (RowType){id, typmod, definition, definition->tupDesc_identifier};
}

static inline bool
row_type_is(const RowType *known, Oid id, int32 typmod)
{
	return known->id == id && known->typmod == typmod &&
	       (known->definition == NULL || known->definition->tupDesc_identifier == known->version);
}

#endif
