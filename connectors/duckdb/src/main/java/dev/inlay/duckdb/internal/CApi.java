package dev.inlay.duckdb.internal;

import org.jspecify.annotations.Nullable;

/**
 * The functions of {@code duckdb_v2.h} that we call, in camel case and without their prefix. A
 * handle or a size is a {@code long}, and a pointer to a struct or to a result is an array. Each
 * returns a status, which {@link Call} checks. {@link DuckDbLibrary#load} comes first.
 */
public final class CApi {
  private CApi() {}

  // Databases and connections

  public static native int environmentCreate(long[] out, long[] error);

  public static native int instanceCreateWithOptions(
      long environment, long[] names, long[] values, long count, long[] out, long[] error);

  public static native int instanceAttach(
      long instance, long[] name, long[] path, long options, byte makeDefault, long[] error);

  public static native int instanceDestroy(long[] handle);

  public static native int connectionCreate(long instance, long[] out, long[] error);

  public static native int connectionInterrupt(long connection, long[] error);

  public static native int connectionGetFactory(long connection, long[] out, long[] error);

  public static native int connectionRegisterTableFunction(
      long connection, long function, long[] error);

  public static native int connectionDestroy(long[] handle);

  public static native int contextGetFactory(long context, long[] out, long[] error);

  public static native int contextGetConfig(long context, long[] out, long[] error);

  public static native int contextGetFileSystem(long context, long[] out, long[] error);

  public static native int configGetOptionValue(
      long config, long[] name, long[] out, int[] scope, long[] error);

  public static native int fileSystemPathExists(
      long fileSystem, long[] path, long[] out, long[] error);

  // Statements and results

  public static native int parseSql(long connection, byte[] sql, long[] out, long[] error);

  public static native int statementIteratorNext(long iterator, long[] out, long[] error);

  public static native int statementIteratorDestroy(long[] handle);

  public static native int sqlStatementGetText(long statement, long[] out, long[] error);

  public static native int sqlStatementGetParameterCount(long statement, long[] out, long[] error);

  public static native int sqlStatementGetParameterName(
      long statement, long index, long[] out, long[] error);

  public static native int sqlStatementDestroy(long[] handle);

  public static native int statementBind(
      long connection, long statement, long[] out, long @Nullable [] parameters, long[] error);

  public static native int statementExecuteArrow(
      long connection,
      long statement,
      long[] names,
      long[] values,
      long count,
      long batchRows,
      long[] out,
      long[] error);

  public static native int schemaGetCount(long schema, long[] out, long[] error);

  public static native int schemaGetField(
      long schema, long index, long[] out, long[] type, long[] error);

  public static native int schemaDestroy(long[] handle);

  /** Takes an Arrow result too: in this version the two handles are of one kind. */
  public static native int resultGetSchema(long result, long[] out, long[] error);

  public static native int arrowResultGetResultType(long result, long[] out, long[] error);

  public static native int arrowResultGetSchema(long result, long schema, long[] error);

  public static native int arrowResultStep(long result, long array, long[] out, long[] error);

  public static native int arrowResultWait(long result, long[] error);

  public static native int arrowResultFetchArray(long result, long array, long[] error);

  public static native int arrowResultDrain(long result, long[] out, long[] error);

  public static native int arrowResultDestroy(long[] handle);

  // Types and values

  public static native int factoryCreateTypeFromText(
      long factory, long[] text, long[] out, long[] error);

  public static native int factoryCreateTypeFromId(
      long factory, int id, long names, long values, long count, long[] out, long[] error);

  public static native int logicalTypeToText(
      long type, byte @Nullable [] text, long capacity, long[] out, long[] error);

  public static native int logicalTypeDestroy(long[] handle);

  public static native int valueIsNull(long value, long[] out, long[] error);

  public static native int valueGetLogicalType(long value, long[] out, long[] error);

  public static native int valueToString(
      long value, byte @Nullable [] text, long capacity, long[] out, long[] error);

  public static native int valueGetChildCount(long value, long[] out, long[] error);

  public static native int valueGetChild(long value, long index, long[] out, long[] error);

  public static native int valueGetVarchar(long value, long[] out, long[] error);

  public static native int valueGetBlob(long value, long[] out, long[] error);

  public static native int valueGetFloat(long value, long[] out, long[] error);

  public static native int valueGetDouble(long value, long[] out, long[] error);

  public static native int valueGetDate(long value, long[] out, long[] error);

  public static native int valueGetTime(long value, long[] out, long[] error);

  public static native int valueGetTimeNs(long value, long[] out, long[] error);

  public static native int valueGetTimestamp(long value, long[] out, long[] error);

  public static native int valueGetTimestampNs(long value, long[] out, long[] error);

  public static native int valueGetTimestampTz(long value, long[] out, long[] error);

  public static native int valueGetTimestampTzNs(long value, long[] out, long[] error);

  public static native int valueCreateNull(long factory, long type, long[] out, long[] error);

  public static native int valueCreateBool(long factory, byte value, long[] out, long[] error);

  public static native int valueCreateFloat(long factory, float value, long[] out, long[] error);

  public static native int valueCreateDouble(long factory, double value, long[] out, long[] error);

  public static native int valueCreateDecimal(
      long factory, long[] unscaled, byte width, byte scale, long[] out, long[] error);

  public static native int valueCreateVarchar(long factory, long[] text, long[] out, long[] error);

  public static native int valueCreateBlob(long factory, long[] bytes, long[] out, long[] error);

  public static native int valueCreateDate(long factory, int days, long[] out, long[] error);

  public static native int valueCreateBigint(long factory, long value, long[] out, long[] error);

  public static native int valueCreateTime(long factory, long value, long[] out, long[] error);

  public static native int valueCreateTimeNs(long factory, long value, long[] out, long[] error);

  public static native int valueCreateTimestamp(long factory, long value, long[] out, long[] error);

  public static native int valueCreateTimestampNs(
      long factory, long value, long[] out, long[] error);

  public static native int valueCreateTimestampTz(
      long factory, long value, long[] out, long[] error);

  public static native int valueCreateTimestampTzNs(
      long factory, long value, long[] out, long[] error);

  public static native int valueDestroy(long[] handle);

  // Defining a table function

  public static native int tableFunctionCreate(long factory, long[] out, long[] error);

  public static native int tableFunctionSetName(long function, long[] name, long[] error);

  public static native int tableFunctionGetSignature(long function, long[] out, long[] error);

  public static native int functionSignatureAddParameter(
      long signature, long[] name, long type, long fallback, int kind, long[] error);

  public static native int tableFunctionSetUserData(long function, long[] opaque, long[] error);

  public static native int tableFunctionSetProjectionPushdown(
      long function, byte enable, long[] error);

  public static native int tableFunctionSetBindCallback(long function, long callback, long[] error);

  public static native int tableFunctionSetFilterPushdownCallback(
      long function, long callback, long[] error);

  public static native int tableFunctionSetInitGlobalCallback(
      long function, long callback, long[] error);

  public static native int tableFunctionSetInitLocalCallback(
      long function, long callback, long[] error);

  public static native int tableFunctionSetExecCallback(long function, long callback, long[] error);

  public static native int tableFunctionSetPartitionDataCallback(
      long function, long callback, long[] error);

  public static native int tableFunctionDestroy(long[] handle);

  // Inside its callbacks

  public static native int functionBindGetUserData(long info, long[] out, long[] error);

  public static native int functionBindGetArgValue(long info, long index, long[] out, long[] error);

  public static native int functionBindSetBindData(long info, long[] opaque, long[] error);

  public static native int tableFunctionBindAddResultColumn(
      long info, long[] name, long type, long[] error);

  public static native int tableFunctionBindSetCardinality(
      long info, long rows, byte exact, long[] error);

  public static native int tableFunctionFilterPushdownGetBindData(
      long info, long[] out, long[] error);

  public static native int tableFunctionFilterPushdownGetFilterCount(
      long info, long[] out, long[] error);

  public static native int tableFunctionFilterPushdownGetFilter(
      long info, long index, long[] out, long[] error);

  public static native int tableFunctionFilterPushdownGetColumnIndex(
      long info, long index, long[] out, long[] error);

  public static native int tableFunctionInitGlobalGetBindData(long info, long[] out, long[] error);

  public static native int tableFunctionInitGlobalGetColumnCount(
      long info, long[] out, long[] error);

  public static native int tableFunctionInitGlobalGetColumnIndex(
      long info, long index, long[] out, long[] error);

  public static native int tableFunctionInitGlobalSetMaxThreads(
      long info, long threads, long[] error);

  public static native int tableFunctionInitGlobalSetGlobalState(
      long info, long[] opaque, long[] error);

  public static native int tableFunctionInitLocalGetGlobalState(
      long info, long[] out, long[] error);

  public static native int tableFunctionInitLocalSetLocalState(
      long info, long[] opaque, long[] error);

  public static native int tableFunctionExecGetLocalState(long info, long[] out, long[] error);

  public static native int tableFunctionExecGetOutputChunk(long info, long[] out, long[] error);

  public static native int tableFunctionPartitionDataGetLocalState(
      long info, long[] out, long[] error);

  public static native int tableFunctionPartitionDataSetBatchIndex(
      long info, long index, long[] error);

  // Expressions

  public static native int expressionGetType(long expression, long[] out, long[] error);

  public static native int expressionGetReturnType(long expression, long[] out, long[] error);

  public static native int expressionGetChildCount(long expression, long[] out, long[] error);

  public static native int expressionGetChild(
      long expression, long index, long[] out, long[] error);

  public static native int expressionConstantGetValue(long expression, long[] out, long[] error);

  public static native int expressionColumnRefGetIndex(long expression, long[] out, long[] error);

  public static native int expressionFunctionGetName(long expression, long[] out, long[] error);

  public static native int expressionCastGetMode(long expression, long[] out, long[] error);

  // A scalar function

  public static native int scalarFunctionCreate(long factory, long[] out, long[] error);

  public static native int scalarFunctionSetName(long function, long[] name, long[] error);

  public static native int scalarFunctionGetSignature(long function, long[] out, long[] error);

  public static native int functionSignatureSetReturnType(long signature, long type, long[] error);

  public static native int scalarFunctionSetProperty(
      long function, int key, int value, long[] error);

  public static native int scalarFunctionSetExecCallback(
      long function, long callback, long[] error);

  public static native int connectionRegisterScalarFunction(
      long connection, long function, long[] error);

  public static native int scalarFunctionExecGetArg(
      long info, long index, long[] out, long[] error);

  public static native int scalarFunctionExecGetResult(long info, long[] out, long[] error);

  public static native int scalarFunctionDestroy(long[] handle);

  // Vectors

  public static native int vectorReference(long vector, long source, long[] error);

  public static native int vectorGetVectorType(long vector, long[] out, long[] error);

  public static native int vectorGetSize(long vector, long[] out, long[] error);

  public static native int vectorGetValue(long vector, long row, long[] out, long[] error);

  public static native int dataChunkGetVector(long chunk, long index, long[] out, long[] error);

  public static native int vectorGetDataMutable(long vector, long[] out, long[] error);

  public static native int vectorFlatGetValidityMutable(long vector, long[] out, long[] error);

  public static native int vectorGetChild(long vector, long index, long[] out, long[] error);

  public static native int vectorSetSize(long vector, long size, long[] error);

  public static native int vectorGetArena(long vector, long[] out, long[] error);

  public static native int arenaAllocate(long arena, long bytes, long[] out, long[] error);

  public static native int validateUtf8(long[] text, long[] error);

  // From version 1, which alone can slice a vector. Both versions' vectors are of one kind.

  public static native long v1CreateLogicalType(int id);

  public static native long v1CreateVector(long type, long capacity);

  public static native void v1DestroyVector(long[] handle);

  public static native long v1CreateSelectionVector(long size);

  public static native long v1SelectionVectorGetDataPtr(long selection);

  public static native void v1SliceVector(long vector, long selection, long count);

  public static native void v1DestroySelectionVector(long selection);

  // Errors

  public static native int errorInfoGetText(long info, long[] out);

  public static native int errorInfoSetCode(long info, int code);

  public static native int errorInfoSetText(long info, long[] text);

  public static native int errorInfoDestroy(long[] handle);
}
