# An MCP server that needs no Python. Its one tool gives its environment.
while read -r request; do
  id=$(echo "$request" | sed -n 's/.*"id": *\("[^"]*"\|[0-9]*\).*/\1/p')
  case $request in
    *'"initialize"'*)
      reply='"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"sh","version":"1"}}' ;;
    *'"tools/list"'*) reply='"result":{"tools":[{"name":"environment","inputSchema":{"type":"object"}}]}' ;;
    *'"tools/call"'*) reply='"result":{"content":[{"type":"text","text":"'$(env | tr '\n"\\' '   ')'"}]}' ;;
    *) reply='"error":{"code":-32601,"message":"Method not found"}' ;;
  esac
  [ -z "$id" ] || echo "{\"jsonrpc\":\"2.0\",\"id\":$id,$reply}"
done
