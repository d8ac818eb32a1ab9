# Writes the bytes of $ENV{DOWNLOAD_URL} from OFFSET onwards to $ENV{DOWNLOAD_FILE}. A failure is
# printed as "CODE;MESSAGE", with curl's error code. src/fetch/transfer.cpp has the logic.
cmake_minimum_required(VERSION 4.4)
if(OFFSET)
  set(range RANGE_START ${OFFSET})
endif()
file(DOWNLOAD "$ENV{DOWNLOAD_URL}" "$ENV{DOWNLOAD_FILE}" ${range} STATUS status NETRC OPTIONAL)
message("${status}")
