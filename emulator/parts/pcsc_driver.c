/* A reader driver for pcscd that decides nothing: it asks the emulator, over a Unix socket.
 *
 * DEVICENAME is the socket. The driver makes two connections. On the first, a question is one
 * packet (a letter, then its bytes) and so is the answer (a verdict, then its bytes). On the
 * second, any packet means that a card came or went; without it pcscd would look every 400 ms.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <ifdhandler.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAX_PACKET = 512 };
enum question { IS_THERE_A_CARD = 'C', POWER_UP = 'P', TRANSMIT = 'T' };
enum verdict { CARD = '+', NO_CARD = '-', UNPLUGGED = '!' };

static int questions = -1, changes = -1, wake_up = -1;

static int dial(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        return -1;
    strcpy(address.sun_path, path);
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) < 0) {
        close(fd);
        return -1;
    }
    return fd;
}

/* pcscd holds the reader's lock around every call that comes here. */
static RESPONSECODE ask(enum question question, const UCHAR *bytes, DWORD count, UCHAR *reply,
                        DWORD *reply_count)
{
    UCHAR packet[MAX_PACKET] = {question};
    DWORD room = *reply_count;
    *reply_count = 0;
    if (count >= sizeof packet)
        return IFD_COMMUNICATION_ERROR;
    if (count)
        memcpy(packet + 1, bytes, count);
    if (TEMP_FAILURE_RETRY(send(questions, packet, count + 1, MSG_NOSIGNAL)) < 0)
        return IFD_COMMUNICATION_ERROR;
    ssize_t size = TEMP_FAILURE_RETRY(recv(questions, packet, sizeof packet, 0));
    /* Not IFD_NO_SUCH_DEVICE: pcscd drops only USB readers for that, and stalls for a second. */
    if (size <= 0 || packet[0] == UNPLUGGED)
        return IFD_COMMUNICATION_ERROR;
    if (packet[0] == NO_CARD)
        return IFD_ICC_NOT_PRESENT;
    if ((DWORD)size - 1 > room)
        return IFD_ERROR_INSUFFICIENT_BUFFER;
    *reply_count = size - 1;
    if (*reply_count)
        memcpy(reply, packet + 1, *reply_count);
    return IFD_SUCCESS;
}

static RESPONSECODE wait_for_change(DWORD lun, int timeout_ms)
{
    struct pollfd sources[] = {{.fd = wake_up, .events = POLLIN}, {.fd = changes, .events = POLLIN}};
    eventfd_t count;
    char byte;
    if (poll(sources, 2, timeout_ms) <= 0)
        return IFD_SUCCESS;
    if (sources[0].revents)
        eventfd_read(wake_up, &count);
    else if (recv(changes, &byte, 1, MSG_DONTWAIT) <= 0)
        return IFD_COMMUNICATION_ERROR; /* pcscd then rests, rather than spins */
    return IFD_SUCCESS;
}

static RESPONSECODE stop_waiting(DWORD lun)
{
    eventfd_write(wake_up, 1);
    return IFD_SUCCESS;
}

RESPONSECODE IFDHCloseChannel(DWORD lun)
{
    int *fds[] = {&questions, &changes, &wake_up};
    for (size_t i = 0; i < sizeof fds / sizeof *fds; i++) {
        if (*fds[i] >= 0)
            close(*fds[i]);
        *fds[i] = -1;
    }
    return IFD_SUCCESS;
}

RESPONSECODE IFDHCreateChannelByName(DWORD lun, LPSTR path)
{
    questions = dial(path);
    changes = dial(path);
    wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (questions >= 0 && changes >= 0 && wake_up >= 0)
        return IFD_SUCCESS;
    IFDHCloseChannel(lun);
    return IFD_NO_SUCH_DEVICE;
}

RESPONSECODE IFDHGetCapabilities(DWORD lun, DWORD tag, PDWORD count, PUCHAR value)
{
    void *function = tag == TAG_IFD_POLLING_THREAD_WITH_TIMEOUT ? (void *)wait_for_change
                     : tag == TAG_IFD_STOP_POLLING_THREAD       ? (void *)stop_waiting
                                                                : NULL;
    if (!function || *count < sizeof function)
        return IFD_ERROR_TAG;
    memcpy(value, &function, sizeof function);
    *count = sizeof function;
    return IFD_SUCCESS;
}

RESPONSECODE IFDHICCPresence(DWORD lun)
{
    DWORD none = 0;
    RESPONSECODE result = ask(IS_THERE_A_CARD, NULL, 0, NULL, &none);
    return result == IFD_SUCCESS ? IFD_ICC_PRESENT : result;
}

RESPONSECODE IFDHPowerICC(DWORD lun, DWORD action, PUCHAR atr, PDWORD atr_count)
{
    if (action == IFD_POWER_DOWN)
        return IFD_SUCCESS;
    *atr_count = MAX_ATR_SIZE;
    RESPONSECODE result = ask(POWER_UP, NULL, 0, atr, atr_count);
    return result == IFD_ICC_NOT_PRESENT ? IFD_ERROR_POWER_ACTION : result;
}

RESPONSECODE IFDHTransmitToICC(DWORD lun, SCARD_IO_HEADER header, PUCHAR apdu, DWORD count,
                               PUCHAR reply, PDWORD reply_count, PSCARD_IO_HEADER reply_header)
{
    return ask(TRANSMIT, apdu, count, reply, reply_count);
}

/* pcscd will not load a driver that lacks these. */

RESPONSECODE IFDHCreateChannel(DWORD lun, DWORD channel)
{
    return IFD_NO_SUCH_DEVICE;
}

RESPONSECODE IFDHSetCapabilities(DWORD lun, DWORD tag, DWORD count, PUCHAR value)
{
    return IFD_ERROR_TAG;
}

RESPONSECODE IFDHSetProtocolParameters(DWORD lun, DWORD protocol, UCHAR flags, UCHAR pts1,
                                       UCHAR pts2, UCHAR pts3)
{
    return IFD_SUCCESS;
}

RESPONSECODE IFDHControl(DWORD lun, DWORD code, PUCHAR command, DWORD count, PUCHAR reply,
                         DWORD room, LPDWORD reply_count)
{
    *reply_count = 0;
    return IFD_ERROR_NOT_SUPPORTED;
}
